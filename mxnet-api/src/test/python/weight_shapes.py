"""Prints, as JSON, the shape of each parameter of a graph, given those of its inputs."""

import json
import sys

import mxnet as mx


def main(symbol_file: str, input_shapes: str) -> None:
    inputs = {name: tuple(shape) for name, shape in json.loads(input_shapes).items()}
    mx.npx.reset_np()
    symbol = mx.sym.load(symbol_file)
    arguments, _, states = symbol.infer_shape(**inputs)
    names = symbol.list_arguments() + symbol.list_auxiliary_states()
    shapes = dict(zip(names, arguments + states, strict=True))
    print(json.dumps({name: shape for name, shape in shapes.items() if name not in inputs}))


if __name__ == "__main__":
    main(*sys.argv[1:])
