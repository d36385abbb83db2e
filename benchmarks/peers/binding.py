"""The side of MXNet's Python binding. Usage: binding.py WORK VARIANT SECONDS"""

import json
import math
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import mxnet as mx
import numpy
from mxnet import autograd, gluon, nd, np, npx

CALLS = 1000


class Work(NamedTuple):
    result: numpy.ndarray
    # Does some of the work, and returns how many units that was.
    run: Callable[[], int]
    before_round: Callable[[], None] = lambda: None
    # Whether a pass starts on the next in the background, which the next round would get free.
    reads_ahead: bool = False


def values(*shape: int) -> numpy.ndarray:
    return ((numpy.arange(math.prod(shape)) * 7 % 13 - 6) / 8).astype("float32").reshape(shape)


def tiny_calls(name: str, variant: str) -> Work:
    if variant == "np":
        npx.set_np()
    module, convolve = (np, npx.convolution) if variant == "np" else (nd, nd.Convolution)
    shapes = (4, 8), (4, 8), (1, 2, 8, 8), (4, 2, 3, 3)
    a, b, image, filters = (module.array(values(*shape)) for shape in shapes)
    call = {
        "add": lambda: module.add(a, b),
        "sum": lambda: module.sum(a, axis=1),
        "convolution": lambda: convolve(
            image, filters, kernel=(3, 3), num_filter=4, stride=(2, 2), pad=(1, 1), no_bias=True
        ),
    }[name]

    def run() -> int:
        for _ in range(CALLS):
            call()
        nd.waitall()
        return CALLS

    return Work(call().asnumpy(), run)


def resnet(variant: str) -> Work:
    npx.set_np()
    pixels = values(1, 3, 224, 224)
    net = gluon.SymbolBlock.imports("resnet-symbol.json", ["data"], "resnet-0000.params")
    if variant == "tuned":
        net.optimize_for(np.array(pixels), backend="ONEDNN", static_alloc=True, static_shape=True)
    else:
        net.hybridize()

    def run() -> int:
        net(np.array(pixels)).asnumpy()
        return 1

    return Work(net(np.array(pixels)).asnumpy(), run)


def photos(variant: str) -> Work:
    npx.set_np()
    steps = gluon.data.vision.transforms
    transform = steps.Compose([steps.Resize(224), steps.ToTensor()])
    native = variant == "native"
    if native:
        transform = steps.HybridCompose([steps.Resize(224), steps.ToTensor()])
    records = gluon.data.vision.ImageRecordDataset("photos.rec").transform_first(transform)
    loader = gluon.data.DataLoader(records, batch_size=16, num_workers=2, try_nopython=native)

    def run() -> int:
        for images, _ in loader:
            images.wait_to_read()
        return 1

    means = [images.mean(axis=(2, 3)).asnumpy() for images, _ in loader]
    return Work(means[0], run, reads_ahead=native)


def digits() -> Work:
    from fixtures import digits_network

    npx.set_np()
    net = digits_network()
    net.hybridize(static_alloc=True, static_shape=True)
    trainer: gluon.Trainer
    rows = gluon.data.ArrayDataset(numpy.load("images.npy"), numpy.load("labels.npy"))
    batches = gluon.data.DataLoader(rows, batch_size=32)

    def restart() -> None:
        nonlocal trainer
        net.load_parameters("digits-0000.params")
        trainer = gluon.Trainer(net.collect_params(), "adam", {"learning_rate": 0.003})

    def epoch() -> float:
        total = 0.0
        for images, labels in batches:
            with autograd.record():
                loss = -npx.pick(npx.log_softmax(net(images)), labels).sum()
            loss.backward()
            trainer.step(len(images))
            total += loss.item()
        mx.nd.waitall()
        return total

    def run() -> int:
        epoch()
        return 1

    restart()
    return Work(numpy.array([epoch()]), run, restart)


def prepare(work: str, variant: str) -> Work:
    if work == "resnet":
        return resnet(variant)
    if work == "photos":
        return photos(variant)
    return digits() if work == "digits" else tiny_calls(work, variant)


def end_of_background_work() -> float:
    while True:
        now, used = time.perf_counter(), time.process_time()
        time.sleep(0.005)
        if time.process_time() - used < 0.001:
            return now


def main(name: str, variant: str, seconds: str) -> None:
    work = prepare(name, variant)
    print(json.dumps({"result": work.result.ravel().tolist()}), flush=True)
    while sys.stdin.readline():
        work.before_round()
        start, units = time.perf_counter(), 0
        while time.perf_counter() - start < float(seconds):
            units += work.run()
        end = end_of_background_work() if work.reads_ahead else time.perf_counter()
        print(json.dumps({"seconds": (end - start) / units}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
