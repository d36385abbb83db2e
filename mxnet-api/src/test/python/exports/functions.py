"""Graphs as Python's own functions spell them, which is not as the recorded calls do."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import mxnet as mx
import numpy
from graphs import NEWEST, Arrays, Case, Cases, Graph, block_of, flat, noise, of_block, of_symbol

# With no more arguments than these, each parameter has its default.
ARGUMENTS = ("(m)", "(x)", "(m, n)", "(m, 2)", "(2.5, m)", "(x, axis=1)", "([m, n])")
# They take a number for a count, an extent or a position, read files, or return garbage.
UNSUITED = re.compile(
    r"empty|load|save|seed|set_|reset|use_np|update|Custom|[vV]ar(iable)?$(?<!np.var)|print|waitall"
)


def operands(expression: str) -> Arrays:
    """The arrays that an expression names."""
    square = noise(3, 3)
    known = {
        "x": noise(2, 4, 6, 6),
        "y": noise(2, 4, 6, 6),
        "s": noise(5, 2, 6),
        "m": square @ square.T / 8 + numpy.eye(3, dtype="float32") / 2,
        "n": noise(3, 3) / 4 + 0.5,
        "r": noise(2, 3),
        "v": noise(4) + 2,
        "p": numpy.array([[0, 1, 0], [0, 0, 1]], "float32"),
        "i": numpy.array([2, 0, 1], "int32"),
    }
    return {
        name: a
        for name, a in known.items()
        if re.search(rf"(?<![\w.']){name}\b(?![=']\w)", expression)
    }


def conv(data: Any, channels: int = 16, axes: int = 2) -> Any:
    return mx.sym.Convolution(data, kernel=(1,) * axes, num_filter=channels)


def classic(expression: str) -> Graph:
    arrays = operands(expression)
    names = {"sym": mx.sym, "conv": conv, **{name: mx.sym.var(name) for name in arrays}}
    graph = of_symbol(flat(eval(expression, names)), arrays)
    graph.random = "random" in expression and "1e-" not in expression and "(p" not in expression
    return graph


def in_numpy(expression: str) -> Graph:
    arrays = operands(expression) or operands("m")

    def function(module: Any, *inputs: Any) -> Any:
        return eval(
            expression,
            {"np": module.np, "npx": module.npx, **dict(zip(arrays, inputs, strict=True))},
        )

    graph = of_block(block_of(function), list(arrays.values()))
    graph.random = "random" in expression
    return graph


def every() -> Cases:
    source = mx if NEWEST else mx.sym
    modules = {
        "np": source.np,
        "np.linalg": source.np.linalg,
        "np.random": source.np.random,
        "npx": source.npx,
    }
    modules |= {"sym": mx.sym, "sym.contrib": mx.sym.contrib, "sym.linalg": mx.sym.linalg}
    for prefix, module in modules.items():
        for name in sorted(dir(module)):
            function = getattr(module, name)
            native = "mxnet" in str(getattr(function, "__module__", "")) and not isinstance(
                function, type
            )
            if (
                callable(function)
                and native
                and name[0] != "_"
                and not UNSUITED.search(f"{prefix}.{name}")
            ):
                numpy_mode = prefix.startswith("np")
                for arguments in ARGUMENTS if numpy_mode else ARGUMENTS[:3]:
                    expression = f"{prefix}.{name}{arguments}"
                    yield Case(
                        expression,
                        numpy_mode,
                        partial(in_numpy if numpy_mode else classic, expression),
                    )


def spelled() -> Cases:
    for line in Path(__file__).with_name("expressions.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            numpy_mode = "sym." not in line
            yield Case(line, numpy_mode, partial(in_numpy if numpy_mode else classic, line))
