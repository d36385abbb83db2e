"""Runs NumPy over the case lists in ``areas/``, and writes its answers to ``resources/numpy/``.

    python record.py [AREA...]     writes the files
    python record.py --check       fails if a file is not what NumPy now gives

Each line is one call. An array is one string: its dtype, its shape, then its elements.
"""

from __future__ import annotations

import importlib
import json
import math
import re
import sys
import warnings
from pathlib import Path
from typing import Any, Optional

sys.dont_write_bytecode = True

import numpy as np

from cases import Case
from dtypes import expected_dtype

HERE = Path(__file__).resolve().parent
RECORDS = HERE.parent / "resources" / "numpy"
REAL = re.compile(r"(-?\d+\.\d+(?:e[-+]\d+)?|-?\d+e[-+]\d+)")


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def element(value: np.generic, digits: Optional[int]) -> str:
    if value.dtype.kind != "f":
        return str(int(value))
    if not np.isfinite(value):
        return json.dumps(float(value))
    return str(value).removesuffix(".0") if digits is None else f"{value:.{digits}g}"


def array_text(array: np.ndarray, digits: Optional[int] = None) -> str:
    head = f"{array.dtype.name}({','.join(map(str, array.shape))})"
    return " ".join([head, *(element(value, digits) for value in array.flat)])


def argument(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return array_text(value)
    if isinstance(value, (list, tuple)):
        return [argument(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return json.dumps(value)
    return value


def result(case: Case, value: Any) -> Any:
    if isinstance(value, dict):
        return {camel(name): result(case, part) for name, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [result(case, part) for part in value]
    if isinstance(value, bool):
        return value
    array = np.asarray(value)
    with np.errstate(all="ignore"):
        array = array.astype(expected_dtype(case, array.dtype))
    digits = 13 if array.dtype == np.float64 else 7
    return array_text(array, None if case.outcome == "exact" else digits)


def line(case: Case) -> str:
    record: dict[str, Any] = {"call": camel(case.name), "args": argument(case.args)}
    if case.options:
        record["options"] = {camel(k): argument(v) for k, v in case.options.items()}
    if case.outcome != "close":
        record["outcome"] = case.outcome
    try:
        answer = case.run()
    except (ValueError, IndexError, TypeError, ArithmeticError, np.linalg.LinAlgError) as error:
        if case.outcome != "fails":
            raise AssertionError(f"NumPy refuses {record}") from error
    else:
        if case.outcome == "fails":
            raise AssertionError(f"NumPy accepts {record}")
        if case.outcome != "refused":
            record["result"] = result(case, answer)
    return json.dumps(record, separators=(",", ":")) + "\n"


def text_of(area: str) -> str:
    return "".join(line(case) for case in importlib.import_module(f"areas.{area}").cases())


def agree(old: str, new: str) -> bool:
    """Whether only rounding differs, as it does between processors."""
    olds, news = (re.split(r'[ "]', text) for text in (old, new))
    return len(olds) == len(news) and all(a == b or near(a, b) for a, b in zip(olds, news, strict=True))


def near(a: str, b: str) -> bool:
    try:
        close = math.isclose(float(a), float(b), rel_tol=5e-6, abs_tol=1e-6)
    except ValueError:
        return False
    return close and bool(REAL.fullmatch(a) or REAL.fullmatch(b))


def main(arguments: list[str]) -> int:
    warnings.simplefilter("ignore")
    areas = sorted(path.stem for path in (HERE / "areas").glob("*.py"))
    if arguments != ["--check"]:
        for area in arguments or areas:
            (RECORDS / f"{area}.jsonl").write_text(text_of(area), encoding="utf-8")
        return 0
    old = {path.stem: path.read_text(encoding="utf-8") for path in RECORDS.glob("*.jsonl")}
    stale = [a for a in areas if not agree(old.pop(a, ""), text_of(a))] + sorted(old)
    if stale:
        print(f"Out of date: {', '.join(stale)}. Run record.py with NumPy 1.23.5.")
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
