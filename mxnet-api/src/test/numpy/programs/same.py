"""The methods of np(), which mean what NumPy's functions of the same names do."""

import re

import numpy as np

from call import Call, NoMeaning, order, sort, table


def same(call: Call) -> object:
    module = np.linalg if call.space == "np.linalg" and hasattr(np.linalg, call.name) else np
    name = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), call.name)
    return getattr(module, name)(*call.args, **call.options)


def of_numbers(call: Call) -> object:
    """Integers widen by other rules beside a number or a 0-d array. The tester does those itself."""
    whole = any(isinstance(it, np.ndarray) and it.dtype.kind != "f" for it in call.args)
    if whole and any(np.ndim(it) == 0 for it in call.args):
        raise NoMeaning
    return same(call)


def quantile(call: Call) -> object:
    # NumPy's own answer for a slice with a NaN varies with the method.
    result = same(call)
    return np.where(np.isnan(call.x).any(call.get("axis")), np.nan, result)


def pad(call: Call) -> object:
    return np.pad(call.x, np.reshape(call.args[1], (-1, 2)), call.get("mode", "constant"))


def norm(call: Call) -> object:
    return np.sqrt(np.sum(np.square(call.x), **call.options))


SAME = table(
    (
        """abs negative square sign zerosLike onesLike fullLike copy positive sin cos tanh arctan
        arcsinh floor ceil rint trunc fix round degrees radians fabs nanToNum exp expm1 sinh cosh
        log log2 log10 log1p sqrt cbrt reciprocal arcsin arccos arctanh tan arccosh isnan isfinite
        isinf logicalNot invert hypot logaddexp copysign divide arctan2 mod fmod floorDivide power
        logicalAnd logicalOr logicalXor where bitwiseAnd bitwiseOr bitwiseXor gcd sum max min mean
        prod std var median all any cumsum diff trace argmax argmin unique reshape ravel squeeze
        transpose fliplr flipud tril triu expandDims swapaxes moveaxis flip roll rot90 tile repeat
        broadcastTo diag diagonal concatenate stack vstack hstack dstack append split arraySplit
        take delete insert matmul dot inner vdot outer kron cross polyval inv det slogdet pinv qr
        cholesky eigvalsh solve svd clip average""",
        same,
    ),
    (
        """add subtract multiply maximum minimum fmax fmin equal notEqual greater greaterEqual less
        lessEqual""",
        of_numbers,
    ),
    ("get", lambda c: c.x[c.args[1]]),
    ("cast", lambda c: c.x.astype(c.args[1])),
    ("atleast3d", lambda c: np.atleast_3d(c.x)),
    ("bitwiseLeftShift", lambda c: np.left_shift(*c.args)),
    ("bitwiseRightShift", lambda c: np.right_shift(*c.args)),
    ("quantile percentile", quantile),
    ("pad", pad),
    ("sort", lambda c: sort(c.x, c.get("axis", -1), not c.get("descending"))),
    ("argsort", lambda c: order(c.x, c.get("axis", -1), not c.get("descending"))),
    ("einsum", lambda c: np.einsum(c.x, *c.args[1])),
    ("tensordot", lambda c: np.tensordot(c.x, c.args[1], c.args[2:])),
    ("vecdot", lambda c: np.einsum("...i,...i", *c.args)),
    ("matrixTranspose", lambda c: np.swapaxes(c.x, -1, -2)),
    ("norm vectorNorm", norm),
    ("matrixNorm", lambda c: np.linalg.norm(c.x, axis=(-2, -1))),
    ("svdvals", lambda c: np.linalg.svd(c.x, compute_uv=False)),
)
