"""Graphs that Python fused for oneDNN, or quantized."""

from functools import partial
from typing import Any

import functions
import layers
import mxnet as mx
from graphs import NEWEST, Case, Cases, Graph, array, block_of, in_mode, noise, of_block
from mxnet.contrib import quantization

BACKEND = "ONEDNN" if NEWEST else "MKLDNN"
DENSE = "sym.FullyConnected(s, num_hidden=12, flatten=False)"
NORMED = "sym.BatchNorm(conv(x), fix_gamma=False)"
EXPRESSIONS = [
    "sym.Activation(conv(x), 'relu')",
    f"sym.softmax(sym.Activation({NORMED}, 'relu'), axis=-1)",
    f"sym.Activation({NORMED} + conv(y), 'relu')",
    f"sym.Activation(conv(y) + {NORMED}, 'sigmoid')",
    "sym.Activation(x + conv(x, 4), 'relu')",
    "(lambda c: [sym.Activation(conv(c) + c, 'relu'), c])(conv(x))",
    "(lambda c: [c * 2, c + 1])(sym.clip(sym.BatchNorm(conv(x)), 0, 6))",
    "sym.LeakyReLU(sym.BatchNorm(conv(s, 16, 1)), act_type='gelu')",
    "sym.FullyConnected(sym.Pooling(sym.concat(conv(x), conv(x, 8)), kernel=(2, 2)), num_hidden=3)",
    f"sym.Activation({DENSE}, 'relu')",
    f"sym.Activation({DENSE}, 'tanh')",
    f"sym.LeakyReLU({DENSE}, act_type='gelu')",
    f"sym.square({DENSE})",
    f"sym.clip({DENSE}, 0, 0.3)",
    f"{DENSE} + {DENSE}",
    f"sym.Dropout(sym.identity({DENSE}))",
    "sym.batch_dot(s, s, transpose_b=True) / 2",
    "sym.batch_dot(s, s, transpose_b=True)",
    f"sym.contrib.interleaved_matmul_selfatt_qk({DENSE}, heads=2)",
    "(lambda q: sym.contrib.interleaved_matmul_selfatt_valatt(q, sym.softmax("
    f"sym.contrib.interleaved_matmul_selfatt_qk(q, heads=2)), heads=2))({DENSE})",
]


def attention(heads: int, scale: float) -> Graph:
    """As GluonNLP writes it for MXNet 2.0."""
    project = mx.gluon.nn.Dense(24, flatten=False)

    def function(module: Any, x: Any) -> Any:
        np, npx = module.np, module.npx
        parts = np.split(project(x), 3, axis=-1)
        query, key, value = (np.swapaxes(npx.reshape(p, (-2, -2, heads, -1)), 1, 2) for p in parts)
        scores = npx.batch_dot(query, key, transpose_b=True)
        weights = npx.softmax(scores if scale == 1 else scores / scale, axis=-1)
        return npx.reshape(np.transpose(npx.batch_dot(weights, value), (0, 2, 1, 3)), (-2, -2, -1))

    return of_block(block_of(function, project), [noise(2, 5, 8)])


def fuse(maker: Any, merges_inputs: bool) -> Graph:
    plain = maker()
    symbol = plain.symbol.optimize_for(BACKEND, skip_infer=True, dedup_subgraph=merges_inputs)
    return Graph(symbol, plain.inputs, plain.parameters, meaning=plain)


def quantize(maker: Any) -> Graph:
    plain = maker()
    held = [
        {
            name[4:]: in_mode(a.asnumpy())
            for name, a in plain.parameters.items()
            if name.startswith(kind)
        }
        for kind in ("arg:", "aux:")
    ]
    inputs = {name: in_mode(a) for name, a in plain.inputs.items()}
    if NEWEST:
        quantizer = quantization.quantize_model_onednn
        rows = mx.gluon.data.ArrayDataset(*inputs.values())
        options = {"calib_data": mx.gluon.data.DataLoader(rows, batch_size=len(rows))}
    else:
        quantizer = quantization.quantize_model_mkldnn
        batch = len(next(iter(inputs.values())))
        options = {"calib_data": mx.io.NDArrayIter(inputs, batch_size=batch), "label_names": ()}
    symbol, arguments, states = quantizer(
        plain.symbol.as_np_ndarray() if mx.is_np_array() else plain.symbol,
        *held,
        data_names=list(inputs),
        calib_mode="naive",
        quantized_dtype="auto",
        **options,
    )
    saved = {f"arg:{name}": array(a.asnumpy()) for name, a in arguments.items()}
    return Graph(
        symbol,
        plain.inputs,
        saved | {f"aux:{name}": array(a.asnumpy()) for name, a in states.items()},
    )


def every() -> Cases:
    makers = [(text, False, partial(functions.classic, text)) for text in EXPRESSIONS]
    makers.append(("resnet18_v1", NEWEST, partial(layers.architecture, "resnet18_v1")))
    for heads, scale in ((1, 1), (2, 1), (4, 3)) if NEWEST else ():
        makers.append((f"attention {heads} {scale}", True, partial(attention, heads, scale)))
    for label, numpy_mode, maker in makers:
        yield Case(f"{label} fused", numpy_mode, partial(fuse, maker, False), seconds=20)
        yield Case(
            f"{label} fused, with inputs merged", numpy_mode, partial(fuse, maker, True), seconds=20
        )
        yield Case(f"{label} quantized", numpy_mode, partial(quantize, maker), seconds=20)
