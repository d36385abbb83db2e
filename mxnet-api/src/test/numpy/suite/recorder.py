"""A pytest plugin that puts a watcher in the place of each function that Java has too."""

from __future__ import annotations

import importlib
import json
import random
import sys
import warnings
from collections import Counter
from typing import Any, Callable, TextIO

import numpy as np
import pytest

from suite.spelling import Foreign, result
from suite.translation import java_name, translate, untranslated

# Some tests loop over thousands of inputs, and would drown the others.
CALLS_PER_TEST = 50
DEPRECATIONS = (DeprecationWarning, FutureWarning, np.VisibleDeprecationWarning)


class Recorder:
    def __init__(self, methods: set[str], lines: TextIO) -> None:
        self.methods = methods
        self.lines = lines
        self.test = "import"
        self.taken: Counter[tuple[str, str]] = Counter()
        self.seen: set[int] = set()
        self.left_out: Counter[str] = Counter()

    def pytest_sessionstart(self) -> None:
        # This extension adds loops to the ufuncs, and must find the real ones.
        importlib.import_module("numpy.core._rational_tests")
        # Unset memory would make each run another.
        watchers: dict[int, Any] = {id(np.empty): np.zeros}
        for prefix, module in ("", np), ("linalg.", np.linalg):
            for name, function in sorted(vars(module).items()):
                if callable(function) and java_name(prefix + name) in self.methods:
                    watchers.setdefault(id(function), Watcher(self, prefix + name, function))
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] == "numpy" and not name.endswith("_multiarray_umath"):
                found = {k: watchers[id(v)] for k, v in vars(module).items() if id(v) in watchers}
                vars(module).update(found)
        np.random.seed(0)

    def pytest_runtest_call(self, item: pytest.Function) -> None:
        self.test = item.nodeid.partition("[")[0]
        np.random.seed(0)
        random.seed(0)
        # NumPy's tests count on this hook, which pytest 8 dropped.
        if pytest.version_tuple >= (8,) and hasattr(item.instance, "setup"):
            item.instance.setup()

    def pytest_sessionfinish(self) -> None:
        self._write({"leftOut": dict(self.left_out.most_common())})

    def run(self, name: str, function: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        if self.taken[self.test, name] >= CALLS_PER_TEST:
            self.left_out["past a test's share"] += 1
            return function(*args, **options)
        call, reason = {}, ""
        try:
            # This comes first, since the call may write into its arguments.
            call = translate(name, function, args, options)
        except Foreign as error:
            reason = str(error)
        except (KeyError, TypeError, ValueError):
            call = untranslated(name)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            answer = function(*args, **options)
        for warning in caught:
            warnings.warn(warning.message, stacklevel=3)
        if any(issubclass(warning.category, DEPRECATIONS) for warning in caught):
            reason = "deprecated"
        written = answer is None or (args and answer is args[0])
        reason = reason or self._keep(name, call, np.asanyarray(args[0]) if written else answer)
        self.left_out.update([reason] if reason else [])
        return answer

    def _keep(self, name: str, call: dict[str, Any], answer: Any) -> str:
        """Writes a call down, or else says why not."""
        try:
            call["result"] = result(answer)
        except Foreign as error:
            return str(error)
        # The result tells apart calls whose arguments have no spelling, such as slices.
        key = hash(json.dumps(call))
        if key in self.seen:
            return "repeated"
        self.seen.add(key)
        self.taken[self.test, name] += 1
        self._write({"test": self.test, **call})
        return ""

    def _write(self, line: dict[str, Any]) -> None:
        self.lines.write(json.dumps(line, separators=(",", ":")) + "\n")


class Watcher:
    """Passes for a function or a ufunc, and reports the calls that come straight from a test."""

    def __init__(self, recorder: Recorder, name: str, function: Callable[..., Any]) -> None:
        self._recorder = recorder
        self._name = name
        self._function = function

    def __call__(self, *args: Any, **options: Any) -> Any:
        if ".tests.test_" in sys._getframe(1).f_globals.get("__name__", ""):
            return self._recorder.run(self._name, self._function, args, options)
        return self._function(*args, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __eq__(self, other: object) -> bool:
        return other is self or other is self._function

    def __hash__(self) -> int:
        return hash(self._function)

    @property
    def __class__(self) -> type:
        return type(self._function)
