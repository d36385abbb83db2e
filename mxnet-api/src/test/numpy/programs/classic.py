"""The methods of nd() and npx(), in NumPy's terms."""

import math
from typing import Callable

import numpy as np

from call import Call, Meaning, NoMeaning, order, sort, table


def plain(function: Callable[..., object]) -> Meaning:
    return lambda call: function(*call.args)


def each(function: Callable[[float], float]) -> Meaning:
    return plain(np.vectorize(function, otypes=[float]))


def reduction(function: Callable[..., np.ndarray]) -> Meaning:
    def meaning(call: Call) -> object:
        axes = call.get("axis")
        if call.get("exclude") and axes is not None:
            axes = tuple(set(range(call.x.ndim)) - {axis % call.x.ndim for axis in axes})
        # The classic operators keep an integer dtype.
        return function(call.x, axis=axes, keepdims=call.get("keepdims", False)).astype(call.x.dtype)

    return meaning


def norm(call: Call) -> object:
    power = call.get("ord", 2)
    sums = np.sum(np.abs(call.x) ** power, call.get("axis"), keepdims=call.get("keepdims", False))
    return sums ** (1 / power)


def softmax(call: Call) -> object:
    axis = call.get("axis", -1)
    x = call.x / call.get("temperature", 1) * (-1 if call.name == "softmin" else 1)
    x = x - x.max(axis, keepdims=True)
    logs = x - np.log(np.exp(x).sum(axis, keepdims=True))
    return logs if call.name == "logSoftmax" else np.exp(logs)


def layer_norm(call: Call) -> object:
    x = np.moveaxis(call.x, call.get("axis", -1), -1)
    deviation = np.sqrt(x.var(-1, keepdims=True) + call.get("eps", 1e-5))
    y = (x - x.mean(-1, keepdims=True)) / deviation * call.args[1] + call.args[2]
    return np.moveaxis(y, -1, call.get("axis", -1))


def sigmoid(x: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -x))


ACTIVATIONS = {
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": sigmoid,
    "tanh": np.tanh,
    "softrelu": lambda x: np.logaddexp(0, x),
    "softsign": lambda x: x / (1 + np.abs(x)),
    "log_sigmoid": lambda x: -np.logaddexp(0, -x),
    "mish": lambda x: x * np.tanh(np.logaddexp(0, x)),
}


def leaky_relu(call: Call) -> object:
    x, kind, slope = call.x, call.get("actType", "leaky"), call.get("slope", 0.25)
    if "gamma" in call.options:
        slope = call.get("gamma").reshape((-1,) + (1,) * (x.ndim - 2))
    if kind == "gelu":
        return x / 2 * (1 + np.vectorize(math.erf)(x / math.sqrt(2)))
    if kind == "selu":
        return 1.0507009873554805 * np.where(x > 0, x, 1.6732632423543772 * np.expm1(x))
    return np.where(x > 0, x, slope * (np.expm1(x) if kind == "elu" else x))


def fully_connected(call: Call) -> object:
    x = call.x.reshape(len(call.x), -1) if call.get("flatten", True) else call.x
    return x @ call.args[1].T + call.get("bias", 0)


def product(call: Call) -> object:
    a = np.swapaxes(call.x, -1, -2) if call.get("transposeA") else call.x
    b = np.swapaxes(call.args[1], -1, -2) if call.get("transposeB") else call.args[1]
    return call.get("alpha", 1) * (a @ b) + (call.get("beta", 1) * call.args[2] if call.args[2:] else 0)


def topk(call: Call) -> object:
    axis, ascending, first = call.get("axis", -1), call.get("isAscend", False), range(call.get("k", 1))
    values = sort(call.x, axis, ascending).take(first, axis)
    if call.name == "topkValues":
        return values
    positions = order(call.x, axis, ascending).take(first, axis)
    if call.name == "topkMask":
        mask = np.zeros_like(call.x)
        np.put_along_axis(mask, positions, 1, axis)
        return mask
    return positions if call.name == "topk" else [values, positions]


def pick(call: Call) -> object:
    axis = call.get("axis", -1)
    picked = np.take_along_axis(call.x, np.expand_dims(call.args[1].astype(int), axis), axis)
    return picked if call.get("keepdims") else picked.squeeze(axis)


def cut(call: Call) -> object:
    steps = call.get("step", [1] * len(call.args[1]))
    return call.x[tuple(map(slice, call.args[1], call.args[2], steps))]


def sequence(call: Call) -> object:
    x = np.swapaxes(call.x, 0, call.get("axis", 0)).copy()
    lengths = call.get("sequenceLength", np.full(x.shape[1], len(x))).astype(int)
    if call.name == "sequenceLast":
        return x[lengths - 1, range(len(lengths))]
    for item, length in enumerate(lengths):
        if call.name == "sequenceMask":
            x[length:, item] = call.get("value", 0)
        else:
            x[:length, item] = x[:length, item][::-1].copy()
    return np.swapaxes(x, 0, call.get("axis", 0))


def update(call: Call) -> object:
    result = call.x.copy()
    if call.name == "indexAdd":
        np.add.at(result, call.args[1].ravel(), call.args[2])
    else:
        result[call.args[1].ravel()] = call.args[2]
    return result


def of_reals(meaning: Meaning) -> Meaning:
    """For arithmetic, whose dtypes are not NumPy's. The tester does that of integers itself."""

    def checked(call: Call) -> object:
        if any(isinstance(it, np.ndarray) and it.dtype.kind != "f" for it in call.args):
            raise NoMeaning
        return meaning(call)

    return checked


ARITHMETIC = {
    "add broadcastAdd elemwiseAdd": np.add,
    "subtract broadcastSub elemwiseSub": np.subtract,
    "multiply broadcastMul elemwiseMul": np.multiply,
    "divide broadcastDiv": np.divide,
    "modulo broadcastMod": np.mod,
    "power broadcastPower": np.power,
    "maximum broadcastMaximum": np.maximum,
    "minimum broadcastMinimum": np.minimum,
    "broadcastHypot": np.hypot,
    "equal broadcastEqual": np.equal,
    "notEqual broadcastNotEqual": np.not_equal,
    "greater broadcastGreater": np.greater,
    "greaterEqual": np.greater_equal,
    "lesser": np.less,
    "lesserEqual broadcastLesserEqual": np.less_equal,
}
SAME_NAMES = """abs negative square sign sin cos tanh arctan arcsinh floor ceil trunc fix degrees
    radians exp expm1 sinh cosh log log2 log10 log1p sqrt cbrt reciprocal arcsin arccos arctanh tan
    arccosh where reshape swapaxes tile flip"""

CLASSIC = table(
    *((names, of_reals(plain(function))) for names, function in ARITHMETIC.items()),
    *((name, plain(getattr(np, name))) for name in SAME_NAMES.split()),
    *((name, reduction(getattr(np, name))) for name in "sum mean max min prod nansum nanprod".split()),
    *((name, plain(ACTIVATIONS[name])) for name in "relu sigmoid softsign mish".split()),
    ("logSigmoid", plain(ACTIVATIONS["log_sigmoid"])),
    ("activation", lambda c: ACTIVATIONS[c.args[1]](c.x)),
    ("leakyRelu", leaky_relu),
    ("erf", each(math.erf)),
    ("gamma", each(math.gamma)),
    ("gammaln", each(math.lgamma)),
    ("rsqrt", lambda c: c.x**-0.5),
    ("clip", plain(np.clip)),
    ("logicalAnd", plain(np.logical_and)),
    ("logicalOr broadcastLogicalOr", plain(np.logical_or)),
    ("logicalXor", plain(np.logical_xor)),
    ("logicalNot", plain(np.logical_not)),
    ("identity castStorage dropout", lambda c: c.x),
    ("cast", lambda c: c.x.astype(c.args[1])),
    ("addN", lambda c: sum(c.x[1:], c.x[0])),
    ("norm", norm),
    ("moments", lambda c: [f(c.x, c.args[1], keepdims=c.get("keepdims", False)) for f in (np.mean, np.var)]),
    ("cumsum", lambda c: np.cumsum(c.x, c.get("axis"), c.x.dtype)),
    ("argmax", lambda c: np.argmax(c.x, **c.options)),
    ("argmin", lambda c: np.argmin(c.x, **c.options)),
    ("sort", lambda c: sort(c.x, c.get("axis", -1), c.get("isAscend", True))),
    ("argsort", lambda c: order(c.x, c.get("axis", -1), c.get("isAscend", True))),
    ("topk topkValues topkBoth topkMask", topk),
    ("softmax logSoftmax softmin", softmax),
    ("layerNorm", layer_norm),
    ("fullyConnected", fully_connected),
    ("dot batchDot gemm gemm2", product),
    ("inverse", plain(np.linalg.inv)),
    ("det", plain(np.linalg.det)),
    ("potrf", plain(np.linalg.cholesky)),
    ("reshapeLike", lambda c: c.x.reshape(c.args[1].shape)),
    ("flatten batchFlatten", lambda c: c.x.reshape(len(c.x), -1)),
    ("expandDims", plain(np.expand_dims)),
    ("transpose", lambda c: np.transpose(c.x, c.get("axes"))),
    ("reverse", plain(np.flip)),
    ("repeat", lambda c: np.repeat(*c.args, c.get("axis"))),
    ("broadcastTo", plain(np.broadcast_to)),
    ("broadcastLike", lambda c: np.broadcast_to(c.x, c.args[1].shape)),
    ("diag", lambda c: np.diag(c.x, c.get("k", 0))),
    ("pad", lambda c: np.pad(c.x, np.reshape(c.args[2], (-1, 2)), c.args[1])),
    ("concat", lambda c: np.concatenate(c.x, c.get("dim", 1))),
    ("stack", lambda c: np.stack(c.x, c.get("axis", 0))),
    ("split sliceChannel", lambda c: np.split(*c.args, c.get("axis", 1))),
    ("splitV2", lambda c: np.split(*c.args, c.get("axis", 0))),
    ("slice", cut),
    ("sliceAxis", lambda c: c.x.take(range(*c.args[2:]), c.args[1])),
    ("sliceLike", lambda c: c.x[tuple(map(slice, c.args[1].shape))]),
    ("take", lambda c: np.take(*c.args, c.get("axis", 0), mode=c.get("mode", "raise"))),
    ("pick batchTake", pick),
    ("gatherNd", lambda c: c.x[tuple(c.args[1].astype(int))]),
    ("embedding", lambda c: c.args[1][c.x.astype(int)]),
    ("oneHot", lambda c: np.eye(c.args[1])[c.x.astype(int)]),
    ("booleanMask", lambda c: c.x[c.args[1] != 0]),
    ("indexAdd indexUpdate indexCopy", update),
    ("sequenceMask sequenceLast sequenceReverse", sequence),
    ("flipLeftRight", lambda c: np.flip(c.x, -2)),
    ("flipTopBottom", lambda c: np.flip(c.x, -3)),
    ("crop", lambda c: c.x[..., c.args[2] :, c.args[1] :, :][..., : c.args[4], : c.args[3], :]),
    ("upSampling", lambda c: c.x[0].repeat(c.args[1], 2).repeat(c.args[1], 3)),
)
