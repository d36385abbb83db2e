"""Exports graphs with their results, and lists in index.tsv those that this MXNet can run."""

import argparse
import mmap
import os
import re
import signal
import subprocess
import sys
import zlib
from pathlib import Path

import calls
import functions
import fused
import layers
import mxnet as mx
import numpy
from graphs import NEWEST, Case, write

FAMILIES = {
    "call": calls.recorded,
    "chain": calls.chained,
    "function": functions.every,
    "spelled": functions.spelled,
    "layer": layers.every,
    "fused": fused.every,
    "zoo": layers.zoo,
}
# The other results are those of the plain kernels, which know no blocked layout.
NEEDS_ONEDNN = re.compile(r"\b(RNN|LSTM|GRU)\b|quantize|BatchNorm(With)?ReLU|3DTranspose")
LEFT_OUT = re.compile(
    "|".join(
        [
            # Guards refuse these inputs, which Python clips or reads beyond.
            r"(Embedding|selfatt_qk|_npi_choice|_npi_uniform) .* after ",
            r"np.unravel_index\(|tensor_poisson\(",
            # Its gamma is for each channel, where 1.9.1 reads one for each group.
            *([] if NEWEST else [r"^GroupNorm .*float32\[4\]"]),
            # MXNet 1.9.1 miswires it.
            *([] if NEWEST else [r"\(x \+ conv.* merged"]),
            # It is right only when it is given its first input as its output.
            "_scatter_set_nd",
            # MXNet 1.9.1 gives a wrong shape, a mean of nothing that is 0, and halves of three.
            r"_unravel_index .*\[\d+, \d+",
            r"_npi_mean .*, 0\]",
            r"hsplit\(m, 2\)",
            # MXNet 2.0.0b1 pads it wrongly.
            *([r"Deconvolution.*target_shape"] if NEWEST else []),
            # On 1.9.1 it is refused, as in a direct call.
            r"^Flatten .*, 0\]",
        ]
    )
)
# An operator may spoil the heap, hang, or end the process.
CASES_PER_PROCESS = 200


def export(name: str, case: Case, folder: Path) -> None:
    numpy.random.seed(zlib.crc32(case.label.encode()))
    mx.npx.set_np() if case.numpy_mode else mx.npx.reset_np()
    try:
        compared = "shape" if write(case.make(), folder / name) else "values"
        listing, line = "index.tsv", f"{name}\t{compared}\t{case.label}"
    except Exception as refusal:
        listing, line = "skipped.tsv", f"{name}\t{case.label}\t{str(refusal).strip()[-200:]!r}"
    with open(folder / listing, "a") as out:
        print(line, file=out)


def export_all(cases: list[tuple[str, Case]], folder: Path) -> None:
    begun = memoryview(mmap.mmap(-1, 4)).cast("i")
    while begun[0] < len(cases):
        if os.fork() == 0:
            for name, case in cases[begun[0] : begun[0] + CASES_PER_PROCESS]:
                begun[0] += 1
                signal.setitimer(signal.ITIMER_PROF, case.seconds)
                export(name, case, folder)
            os._exit(0)
        os.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a pattern in a case's name or label")
    parser.add_argument("--onednn", choices="01", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.onednn is None:
        options.folder.mkdir(parents=True, exist_ok=True)
        for listing in ("index.tsv", "skipped.tsv"):
            (options.folder / listing).write_text("")
        (options.folder / "version").write_text(mx.__version__)
        # The library reads its settings as it is loaded.
        for enabled in "01":
            settings = {"MXNET_MKLDNN_ENABLED": enabled, "MXNET_ONEDNN_ENABLED": enabled}
            settings |= {"MXNET_ENGINE_TYPE": "NaiveEngine", "MXNET_SUBGRAPH_BACKEND": "NONE"}
            settings |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            command = [sys.executable, *sys.argv, "--onednn", enabled]
            subprocess.run(command, env=os.environ | settings, check=True)
        return
    cases = [
        (f"{family}-{number}", case)
        for family, listed in FAMILIES.items()
        for number, case in enumerate(listed())
        if re.search(options.only, f"{family}-{number} {case.label}")
        and not LEFT_OUT.search(case.label)
        and bool(NEEDS_ONEDNN.search(case.label)) == (options.onednn == "1")
    ]
    export_all(cases, options.folder)


if __name__ == "__main__":
    main()
