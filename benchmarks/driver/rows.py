"""What is compared with what, and the target for each ratio."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sides import ColdSide, CommandSide, Side
from workshop import API, HOME, ROOT, TARGET, Workshop

US = "TypedMX"
ORT = "ONNX Runtime"
# In seconds. Until the JIT is done, it takes a core from a model that wants them all.
MODEL_WARM_UP = 14
HAS_BFLOAT16 = "avx512_bf16" in Path("/proc/cpuinfo").read_text()
PACKAGE = "dev.typedmx.benchmarks"

# For each call of EverydayCalls.java, the one operator that C needs for it.
EVERYDAY = {
    "exp": "_npi_exp signed",
    "sqrt": "_npi_sqrt positive",
    "relu": "_npx_relu signed",
    "multiply": "_npi_multiply_scalar signed scalar=2.5 is_int=false",
    "maximum": "_npi_maximum signed other",
    "greater": "_npi_greater signed other",
    "where": "_npi_where mask signed other",
    "mean": "_npi_mean signed axis=(1)",
    "argmax": "_npi_argmax signed axis=1",
    "matmul": "_npi_matmul signed other",
    "transpose": "_npi_transpose signed axes=(1,0)",
    "reshape": "_np_reshape signed newshape=(4,16)",
    "concatenate": "_npi_concatenate signed other num_args=2 dim=0",
    "rows": "slice signed begin=(2) end=(6)",
    "softmax": "softmax signed",
    "fullyConnected": "FullyConnected signed other bias num_hidden=8",
}
EVERYDAY_MEAN_TARGET = 1.15


@dataclass(frozen=True)
class Ratio:
    """One side's figure over another's in the same round, which is to be at most the target."""

    work: str
    peer: str
    target: float | None
    side: str = US
    figure: str = "seconds"


@dataclass(frozen=True)
class Row:
    sides: Callable[[Workshop], dict[str, Side]]
    ratios: list[Ratio]
    most_rounds: int | None = None
    # Of the largest element of the result.
    tolerance: float = 1e-5


def jmh(shop: Workshop, benchmark: str, seconds: float, *options: str, warm: float = 10) -> Side:
    """A Java side, whose JIT gets `warm` seconds of work."""
    java = shop.java(benchmark.split(".")[0])
    time = f"{round(seconds * 1000)}ms"
    command = [*java, f"{PACKAGE}.Turns", f"{benchmark}$", "-r", time, *options]
    return Side(command, shop.files, warm_up=round(warm / seconds))


def c(shop: Workshop, work: str, seconds: float, *words: str) -> Side:
    return Side([shop.loop, work, str(seconds), *words], TARGET)


def python(shop: Workshop, work: str, variant: str, seconds: float, **environment: str) -> Side:
    script = str(HOME / "peers/binding.py")
    return Side([shop.python, script, work, variant, str(seconds)], shop.files, environment)


def tiny_sides(call: str, shop: Workshop) -> dict[str, Side]:
    return {
        US: jmh(shop, "typed.TinyCalls.run", 0.3, f"-pcall={call}"),
        "C": c(shop, call, 0.3),
        "Python np": python(shop, call, "np", 0.3),
        "Python nd": python(shop, call, "nd", 0.3),
        "DJL": jmh(shop, "djl.TinyCalls.run", 0.3, f"-pcall={call}"),
    }


def tiny_row(call: str, work: str) -> Row:
    targets = {"C": 1.1, "Python np": 1, "Python nd": 1, "DJL": 0.5}
    ratios = [Ratio(work, peer, target) for peer, target in targets.items()]
    return Row(partial(tiny_sides, call), ratios)


def everyday_row(call: str) -> Row:
    def sides(shop: Workshop) -> dict[str, Side]:
        return {
            US: jmh(shop, "typed.EverydayCalls.run", 0.2, f"-pcall={call}", warm=3),
            "C": c(shop, "call", 0.2, *EVERYDAY[call].split()),
        }

    return Row(sides, [Ratio(f"`{call}`", "C", 1.6)])


def chain_sides(shop: Workshop) -> dict[str, Side]:
    return {US: jmh(shop, "typed.Chain.run", 0.3), "C": c(shop, "chain", 0.3)}


def resnet_sides(shop: Workshop) -> dict[str, Side]:
    cores = str(len(os.sched_getaffinity(0)))
    return {
        US: jmh(shop, "typed.Models.run", 0.7, warm=MODEL_WARM_UP),
        "Python": python(shop, "resnet", "default", 0.7),
        "Python, tuned": python(shop, "resnet", "tuned", 0.7, OMP_NUM_THREADS=cores),
        "DJL": jmh(shop, "djl.ResNet.run", 0.7, warm=3),
        ORT: ort(shop, "resnet"),
    }


def ort(shop: Workshop, work: str, *options: str) -> Side:
    side = jmh(shop, "ort.Models.run", 0.7, f"-pwork={work}", *options, warm=3)
    return replace(side, folder=shop.models)


def model_row(work: str, label: str, target: float | None, *options: str) -> Row:
    def sides(shop: Workshop) -> dict[str, Side]:
        ours = jmh(shop, "typed.Models.run", 0.7, f"-pwork={work}", *options, warm=MODEL_WARM_UP)
        return {US: ours, ORT: ort(shop, work, *options)}

    return Row(sides, [Ratio(label, ORT, target)], tolerance=1e-4)


def precision_row(work: str, label: str, precision: str, target: float) -> Row:
    def sides(shop: Workshop) -> dict[str, Side]:
        options = f"-pwork={work}", f"-pprecision={precision}"
        ours = jmh(shop, "typed.Models.run", 0.7, *options, warm=MODEL_WARM_UP)
        return {US: ours, ORT: ort(shop, work)}

    return Row(sides, [Ratio(f"{label} in {precision}", ORT, target)], tolerance=0.05)


def first_answer_sides(shop: Workshop) -> dict[str, Side]:
    def cold(side: str) -> Side:
        program = f"{PACKAGE}.{side}.Models", str(shop.models), "resnet"
        return ColdSide([*shop.java(side), *program], TARGET)

    return {US: cold("typed"), ORT: cold("ort")}


def client_sides(shop: Workshop) -> dict[str, Side]:
    return {
        "4 clients": jmh(shop, "typed.Models.run", 1.2, "-t4", warm=3),
        "1 client": jmh(shop, "typed.Models.run", 1.2, warm=3),
    }


def photo_sides(shop: Workshop) -> dict[str, Side]:
    return {
        US: jmh(shop, "typed.Photos.run", 1, "-pworkers=2", warm=20),
        "1 worker": jmh(shop, "typed.Photos.run", 1, "-pworkers=1", warm=20),
        "Gluon, processes": python(shop, "photos", "processes", 1),
        "Gluon, native": python(shop, "photos", "native", 1),
    }


def digit_sides(shop: Workshop) -> dict[str, Side]:
    return {
        US: jmh(shop, "typed.Digits.run", 0.5, warm=20),
        "Gluon": python(shop, "digits", "-", 0.5),
    }


def copy_sides(shop: Workshop) -> dict[str, Side]:
    large = f"-psize={16 << 20}"
    return {
        "in": jmh(shop, "typed.Copies.in", 0.2, large, warm=1),
        "out": jmh(shop, "typed.Copies.out", 0.2, large, warm=1),
        "memcpy": c(shop, "memcpy", 0.2),
        "64 MB": jmh(shop, "typed.Copies.inPlace", 0.2, large, warm=2),
        "1 KB": jmh(shop, "typed.Copies.inPlace", 0.2, "-psize=261", warm=2),
    }


def start_sides(shop: Workshop) -> dict[str, Side]:
    script = (
        "import mxnet as m; a = m.np.array([1, 2]); print('{\"result\": %s}' % (a + a).tolist())"
    )
    return {
        US: ColdSide([*shop.java("typed"), f"{PACKAGE}.typed.FirstResult"], TARGET),
        "Python": ColdSide([shop.python, "-u", "-c", script], TARGET),
        "DJL": ColdSide([*shop.java("djl"), f"{PACKAGE}.djl.FirstResult"], TARGET),
    }


def generator_sides(shop: Workshop) -> dict[str, Side]:
    def build(goal: str, inputs: object) -> Side:
        options = ["-d", ".", f"-Atypedmx.dir={inputs}", "-Atypedmx.coverage=coverage.tsv"]
        program = [f"{PACKAGE}.typed.Generation", goal, str(API), *options]
        return ColdSide([*shop.java("typed"), *program], TARGET, warm_up=0)

    return {US: build("compile", API), "tenfold": build("generate", shop.tenfold_api)}


def checker_sides(shop: Workshop) -> dict[str, Side]:
    def arguments(name: str) -> list[str]:
        example = ROOT / "examples" / name
        sources = map(str, (example / "src/main/java").rglob("*.java"))
        return [f"-Atypedmx.dir={example}/target/classes", *sources]

    def examples(*options: str) -> Side:
        path = ":".join(jar for jar in shop.jars if not re.search("/ai/djl/|/jmh/", jar))
        javac = ["javac", "-cp", path, "-processorpath", path, "-d", ".", *options]
        commands = [arguments(name) for name in ("digits", "serving")]
        return CommandSide(javac, TARGET, warm_up=1, commands=commands)

    def method(calls: int) -> Side:
        command = [*shop.java("typed"), f"{PACKAGE}.typed.LongMethod", str(calls)]
        return Side(command, TARGET, warm_up=25_000 // calls)

    return {
        US: examples(),
        "no checker": examples("-Xplugin:TypedMX off"),
        "5,000 calls": method(5000),
        "500 calls": method(500),
    }


ROWS = {
    "add": tiny_row("add", "Add"),
    "sum": tiny_row("sum", "Sum over an axis"),
    "convolution": tiny_row("convolution", "Convolution with options"),
    **{call: everyday_row(call) for call in EVERYDAY},
    "chain": Row(chain_sides, [Ratio("Traced chain of 100 adds", "C", 0.7)]),
    "resnet": Row(
        resnet_sides,
        [
            Ratio("ResNet-50, one image", "Python", 0.6),
            Ratio("ResNet-50, one image", "DJL", 0.6),
            Ratio("ResNet-50, one image", "Python, tuned", 1.05),
            Ratio("ResNet-50, one image", ORT, 1),
        ],
        tolerance=1e-4,
    ),
    "mobilenet": model_row("mobilenet", "MobileNetV2", 1),
    "encoder": model_row("encoder", "Encoder, 128 tokens", 1.25),
    "varied": model_row("varied", "Encoder, 32 lengths", 1.3),
    "resnet-int8": precision_row("resnet", "ResNet-50", "INT8", 0.4),
    **(
        {"resnet-bfloat16": precision_row("resnet", "ResNet-50", "BFLOAT16", 0.4)}
        if HAS_BFLOAT16
        else {}
    ),
    "encoder-int8": precision_row("encoder", "Encoder", "INT8", 0.8),
    "resnet-callers": model_row("resnet", "ResNet-50, 8 callers", None, "-t8"),
    "encoder-callers": model_row("encoder", "Encoder, 8 callers", None, "-t8"),
    "first-answer": Row(
        first_answer_sides,
        [
            Ratio("Start to ResNet-50's first answer", ORT, None),
            Ratio("The same, most memory", ORT, None, figure="bytes"),
        ],
        tolerance=1e-4,
    ),
    "clients": Row(client_sides, [Ratio("ResNet-50, 4 clients", "1 client", 1, side="4 clients")]),
    "jpeg": Row(
        photo_sides,
        [
            Ratio("128 JPEGs, 2 workers", "Gluon, processes", 1 / 1.2),
            Ratio("128 JPEGs, 2 workers", "Gluon, native", 1 / 1.2),
            Ratio("128 JPEGs, 2 workers", "1 worker", 1 / 1.7),
        ],
    ),
    "digits": Row(digit_sides, [Ratio("Epoch of digits", "Gluon", 1)], tolerance=1e-2),
    "copies": Row(
        copy_sides,
        [
            Ratio("64 MB in", "memcpy", 1.2, side="in"),
            Ratio("64 MB out", "memcpy", 1.2, side="out"),
            Ratio("Zero-copy access to 64 MB", "1 KB", 1.1, side="64 MB"),
        ],
    ),
    "start": Row(
        start_sides,
        [Ratio("Start to first result", "Python", 1), Ratio("Start to first result", "DJL", 1)],
    ),
    "generator": Row(
        generator_sides,
        [
            Ratio("Generating the API", "javac", 1),
            Ratio("Generating ten times the spec", US, 12, side="tenfold"),
            Ratio("The same, bytes allocated", US, 12, side="tenfold", figure="bytes"),
        ],
        most_rounds=2,
    ),
    "checker": Row(
        checker_sides,
        [
            Ratio("Compiling the examples", "no checker", 1.15),
            Ratio("Checking a method of 5,000 calls", "500 calls", 12, side="5,000 calls"),
        ],
    ),
}

# Names that stand for several rows.
GROUPS = {"everyday": list(EVERYDAY)}

# The rows whose calls may each allocate at most so many bytes of Java heap.
HEAP_TARGETS = {"add": 256, "sum": 256, "convolution": 256}
