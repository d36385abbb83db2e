"""The recorded calls as graphs: alone, and after layers that leave oneDNN's layouts."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import mxnet as mx
import numpy
from graphs import Case, Cases, Graph, array, call, noise, of_symbol

RECORDS = Path(__file__).parents[2] / "resources" / "operator-cases"
LEARNED = {"weight", "bias", "gamma", "beta", "parameters"}
Record = dict[str, Any]

# Each has an input's shape, and a layer.
SOURCES = {
    "conv2d": ((2, 3, 6, 6), lambda x: mx.sym.Convolution(x, kernel=(3, 3), num_filter=16)),
    "conv1d": ((2, 3, 6), lambda x: mx.sym.Convolution(x, kernel=(3,), num_filter=32)),
    "conv3d": ((1, 3, 4, 4, 4), lambda x: mx.sym.Convolution(x, kernel=(2, 2, 2), num_filter=20)),
    "view": (
        (2, 3, 6, 6),
        lambda x: mx.sym.Convolution(x, kernel=(3, 3), num_filter=16).reshape((8, 4, 4, 4)),
    ),
}


def records() -> list[Record]:
    lines = [
        line for file in sorted(RECORDS.glob("*.jsonl")) for line in file.read_text().splitlines()
    ]
    return [json.loads(line) for line in lines]


def values(given: Record) -> numpy.ndarray:
    numbers = [float(n) if isinstance(n, str) else n for n in given["data"]]
    return numpy.array(numbers, dtype=given["dtype"]).reshape(given["shape"])


def label(record: Record) -> str:
    inputs = [f"{a['dtype']}{a['shape']}{a.get('stype', '')}" for a in record["inputs"]]
    return f"{record['op']} {json.dumps(record['params'])} {' '.join(inputs)}"


def alone(record: Record, viewed: bool) -> Graph:
    variables = [mx.sym.var(f"in{i}") for i in range(len(record["inputs"]))]
    if viewed:
        variables = [view(v, a) for v, a in zip(variables, record["inputs"], strict=True)]
    graph = Graph(
        call(record["op"], variables, record["params"]), {}, random=record["compare"] == "shape"
    )
    states = graph.symbol.list_auxiliary_states()
    for i, given in enumerate(record["inputs"]):
        name, held = f"in{i}", values(given)
        if given.get("name") in LEARNED or name in states or "stype" in given or held.size == 0:
            stored = array(held).tostype(given["stype"]) if "stype" in given else array(held)
            graph.parameters[("aux:" if name in states else "arg:") + name] = stored
        else:
            graph.inputs[name] = held
    return graph


def view(variable: Any, given: Record) -> Any:
    """The same array, in memory that the graph's plan takes from a larger one."""
    if given["dtype"] != "float32" or "stype" in given or not given["shape"] or 0 in given["shape"]:
        return variable
    twice = mx.sym.tile(variable.reshape((1, -1)), reps=(2, 1)) * 0.5
    return mx.sym.sum(twice, axis=0).reshape(given["shape"]) * 1


def recorded() -> Cases:
    for record in records():
        for numpy_mode in (False, True):
            if numpy_mode or not (record["numpy_shape"] and record["op"].startswith("_np")):
                mode = "numpy" if numpy_mode else "classic"
                yield Case(f"{label(record)} {mode}", numpy_mode, partial(alone, record, False))


def after(record: Record, source: str) -> Graph:
    shape, layer = SOURCES[source]
    data = mx.sym.var("data")
    inputs = [layer(data) for given in record["inputs"] if given.get("name") not in LEARNED]
    graph = of_symbol(call(record["op"], inputs, record["params"]), {"data": noise(*shape)})
    graph.random = record["compare"] == "shape"
    return graph


def chained() -> Cases:
    seen = set()
    for record in records():
        arrays = record["inputs"]
        key = (record["op"], record["params"].get("act_type"), record["params"].get("pool_type"))
        if (
            arrays
            and arrays[0]["dtype"] == "float32"
            and "update" not in record["op"]
            and key not in seen
        ):
            seen.add(key)
            numpy_mode = record["op"].startswith("_np")
            yield Case(f"{label(record)} of views", numpy_mode, partial(alone, record, True))
            if all(
                a["dtype"] == "float32"
                and a["shape"] == arrays[0]["shape"]
                or a.get("name") in LEARNED
                for a in arrays
            ):
                for source in SOURCES:
                    text = f"{record['op']} {json.dumps(record['params'])} after {source}"
                    yield Case(text, numpy_mode, partial(after, record, source))
