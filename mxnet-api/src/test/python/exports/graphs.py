"""A graph with its arrays, the ways to make one, and the four files that it is written as."""

import ctypes
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import mxnet as mx
import numpy
from mxnet.base import _LIB, check_call

NEWEST = mx.__version__.startswith("2.")
parse = mx.sym.fromjson if NEWEST else mx.sym.load_json
Arrays = dict[str, numpy.ndarray]


@dataclass
class Graph:
    symbol: Any
    inputs: Arrays
    parameters: dict[str, Any] = field(default_factory=dict)
    random: bool = False
    # The graph whose results this one must give, if that is another.
    meaning: "Graph | None" = None


@dataclass
class Case:
    label: str
    numpy_mode: bool
    make: Callable[[], Graph]
    # The processor time after which Python is taken to hang.
    seconds: int = 2


Cases = Iterator[Case]


def noise(*shape: int) -> numpy.ndarray:
    """Values with few bits, so that a convolution's sums are the same in any order."""
    return (numpy.random.randint(-32, 32, shape) / 32 + 1 / 64).astype("float32")


def array(values: numpy.ndarray) -> Any:
    return mx.nd.array(values, dtype=values.dtype)


def in_mode(values: numpy.ndarray) -> Any:
    """The kind of array that Gluon takes in the present mode."""
    return array(values).as_np_ndarray() if mx.is_np_array() else array(values)


def call(op: str, inputs: Sequence[Any], parameters: dict[str, str]) -> Any:
    """The symbol of an operator, by its native name."""
    handle = ctypes.c_void_p()
    check_call(_LIB.NNGetOpHandle(op.encode(), ctypes.byref(handle)))
    count = ctypes.c_char_p()
    unused = [ctypes.byref(ctypes.c_void_p()) for _ in range(7)]
    check_call(
        _LIB.MXSymbolGetAtomicSymbolInfo(handle, *unused[:6], ctypes.byref(count), unused[6])
    )
    if count.value:
        parameters = {count.value.decode(): str(len(inputs)), **parameters}
    keys, texts = list(parameters), list(parameters.values())
    create = mx.symbol._internal._symbol_creator
    return create(handle.value, list(inputs), None, keys, texts, "node", False, False)


def of_symbol(outputs: Any, inputs: Arrays) -> Graph:
    """Gives random values to the variables that are not inputs."""
    parts = outputs if isinstance(outputs, (list, tuple)) else [outputs]
    symbol = mx.sym.Group([parse(p.tojson()) if len(parts) == 1 else classic(p) for p in parts])
    used = {name: values for name, values in inputs.items() if name in symbol.list_inputs()}
    graph = Graph(symbol, used)
    if len(used) < len(set(symbol.list_inputs())):
        arguments, _, states = symbol.infer_shape(**{name: a.shape for name, a in used.items()})
        for name, shape in zip(symbol.list_arguments(), arguments, strict=True):
            if name not in used:
                graph.parameters["arg:" + name] = array(noise(*shape) / 2)
        for name, shape in zip(symbol.list_auxiliary_states(), states, strict=True):
            graph.parameters["aux:" + name] = array(noise(*shape) / 2 + 1)
    return graph


def classic(symbol: Any) -> Any:
    return symbol.as_nd_ndarray() if hasattr(symbol, "as_nd_ndarray") else symbol


def flat(results: Any) -> list[Any]:
    if isinstance(results, (list, tuple)):
        return [leaf for part in results for leaf in flat(part)]
    return [results]


def block_of(function: Callable[..., Any], *layers: Any) -> Any:
    """A Gluon block that calls a function of the arrays' module and its inputs."""

    class Block(mx.gluon.HybridBlock):
        if NEWEST:

            def forward(self, *inputs: Any) -> Any:
                return flat(function(mx, *inputs))

        else:

            def hybrid_forward(self, module: Any, *inputs: Any) -> Any:
                return flat(function(module, *inputs))

    block = Block()
    for number, layer in enumerate(layers):
        setattr(block, f"layer{number}", layer)
    return block


def of_block(block: Any, inputs: Sequence[numpy.ndarray]) -> Graph:
    """What Gluon exports, once the parameters have random values."""
    given = [in_mode(a) for a in inputs]
    # MXNet 2.0 keeps a recurrent layer's weights in one vector, which has no fans.
    joined = any("rnn_param" in name for name in block.collect_params())
    block.initialize(mx.init.Uniform(0.4) if joined else mx.init.Xavier(magnitude=2))
    block.hybridize()
    block(*given)
    for name, parameter in block.collect_params().items():
        if len(parameter.shape) == 1:
            values = noise(*parameter.shape) / 4 + name.endswith(("var", "gamma"))
            parameter.set_data(in_mode(values))
    with tempfile.TemporaryDirectory() as folder:
        block.export(folder + "/net")
        symbol = mx.sym.load(folder + "/net-symbol.json")
        saved = Path(folder, "net-0000.params")
        parameters = (
            mx.nd.load(str(saved)) if saved.exists() and block.collect_params() else {}
        ) or {}
    names = ["data"] if len(inputs) == 1 else [f"data{i}" for i in range(len(inputs))]
    named = {n: a for n, a in zip(names, inputs, strict=True) if n in symbol.list_inputs()}
    return Graph(symbol, named, parameters)


def run(graph: Graph) -> list[numpy.ndarray]:
    """Runs it as SymbolBlock does, or else as Module does."""
    arrays = {name.split(":")[1]: a.copy() for name, a in graph.parameters.items()}
    arrays.update({name: array(a) for name, a in graph.inputs.items()})
    symbol = parse(graph.symbol.tojson())
    try:
        compiled = mx.nd.CachedOp(symbol)
    except mx.MXNetError:
        # MXNet 1.9 compiles only what it can differentiate, and binds only known shapes.
        if not all(
            map(all, symbol.infer_shape(**{n: a.shape for n, a in arrays.items()})[1] or [[0]])
        ):
            raise
        states = {name: arrays.pop(name) for name in symbol.list_auxiliary_states()}
        results = symbol.bind(mx.cpu(), arrays, aux_states=states, grad_req="null").forward()
    else:
        device = {"default_device": mx.cpu()} if NEWEST else {}
        results = compiled(*[arrays[name] for name in symbol.list_inputs()], **device)
    return [result.asnumpy() for result in flat(results)]


def write(graph: Graph, stem: Path) -> bool:
    """Writes its files, and tells whether its results are random."""
    first, second = (run(graph.meaning or graph) for _ in range(2))
    Path(f"{stem}-symbol.json").write_text(graph.symbol.tojson())
    mx.nd.save(f"{stem}.params", graph.parameters)
    numpy.savez(f"{stem}-in.npz", **graph.inputs)
    numpy.savez(f"{stem}-out.npz", *first)
    return graph.random or any(
        a.tobytes() != b.tobytes() for a, b in zip(first, second, strict=True)
    )
