"""Runs NumPy's own tests, and writes down the calls that they make, for ``SuiteReplay``.

    python record_suite.py FILE METHODS [TEST...]

METHODS are the names that Java has, between commas. A TEST is a file within the package, perhaps
with ``::`` and a class. ``SuiteReplay`` states what is counted.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import numpy as np
import pytest

from suite.recorder import Recorder

# The others are about types, files and interfaces that MXNet has no part in.
FILES = {
    "core": "api einsum function_base half indexing item_selection multiarray numeric regression "
    "scalarmath shape_base ufunc umath",
    "lib": "arraypad arraysetops function_base histograms index_tricks nanfunctions polynomial "
    "regression shape_base stride_tricks twodim_base type_check ufunclike",
    "linalg": "linalg regression",
}


def main(file: str, methods: str, *tests: str) -> int:
    package = Path(np.__file__).parent
    everything = [f"{part}/tests/test_{name}.py" for part, names in FILES.items() for name in names.split()]
    os.environ["NPY_AVAILABLE_MEM"] = "200MB"
    with open(file, "w", encoding="utf-8") as lines:
        status = pytest.main(
            ["-q", "--tb=no", "--assert=plain", "--disable-warnings", "-p", "no:cacheprovider", "-m", "not slow"]
            + ["-c", os.devnull, f"--rootdir={package}", f"--confcutdir={package}"]
            + [str(package / test) for test in tests or everything],
            plugins=[Recorder(set(methods.split(",")), lines)],
        )
    # A few tests look at the functions themselves, and so notice that they are watched.
    return 0 if status == pytest.ExitCode.TESTS_FAILED else status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
