"""Builds what the sides need under benchmarks/target, each thing when it is first asked for."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path

from sides import ENVIRONMENT

HOME = Path(__file__).resolve().parent.parent
ROOT = HOME.parent
API = ROOT / "mxnet-api"
TARGET = HOME / "target"
JARS = {"typed": "/dev/typedmx/", "djl": "/ai/djl/", "ort": "/com/microsoft/"}
UNTYPED = re.compile(r'"type": "(ptr|tuple of <int \(non-negative\)>| *)[,"]')


def call(*command: object, folder: Path = HOME) -> str:
    words = [str(word) for word in command]
    if not shutil.which(words[0]):
        raise SystemExit(f"The benchmarks need {words[0]}, which was not found.")
    done = subprocess.run(words, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{words[0]} failed:\n{(done.stdout + done.stderr)[-4000:]}")
    return done.stdout


def is_stale(made: Path, *sources: Path) -> bool:
    return not made.exists() or any(s.stat().st_mtime > made.stat().st_mtime for s in sources)


class Workshop:
    def __init__(self, class_path: str | None, python: str | None) -> None:
        self.own_class_path = class_path
        self.own_python = python
        TARGET.mkdir(exist_ok=True)

    @cached_property
    def python(self) -> str:
        if self.own_python:
            return os.path.abspath(shutil.which(self.own_python) or self.own_python)
        venv = TARGET / "venv"
        if not (venv / "ready").exists():
            if sys.version_info >= (3, 12):
                raise SystemExit("MXNet's binding needs Python 3.11 or older. Pass --python.")
            call(sys.executable, "-m", "venv", venv)
            call(venv / "bin/pip", "install", "numpy==1.23.5", "mxnet==2.0.0b1", "pillow")
            (venv / "ready").touch()
        return str(venv / "bin/python")

    @cached_property
    def files(self) -> Path:
        """The folder of the models, digits and photos."""
        folder, script = TARGET / "files", HOME / "peers/fixtures.py"
        if is_stale(folder / "ready", *script.parent.glob("*.py")):
            folder.mkdir(exist_ok=True)
            digits = next((ROOT / "examples/digits/src/main").rglob("digits.csv"))
            call(self.python, script, digits, folder=folder)
            (folder / "ready").touch()
        return folder

    @cached_property
    def models(self) -> Path:
        """The same folder, once it has the models for ONNX Runtime too."""
        call(*self.java("typed"), "dev.typedmx.benchmarks.typed.OnnxFiles", folder=self.files)
        return self.files

    @cached_property
    def loop(self) -> str:
        """The C side, linked to the wheel's library, which is the one that TypedMX bundles."""
        find = "import importlib.util as u; print(u.find_spec('mxnet').origin)"
        wheel = Path(call(self.python, "-c", find).strip()).parent
        program = TARGET / "loop"
        flags = f"-I{wheel}/include", f"-L{wheel}", f"-Wl,-rpath,{wheel}", "-lmxnet"
        call("cc", "-O2", "-Wall", "-Werror", "-o", program, HOME / "peers/loop.c", *flags)
        return str(program)

    @cached_property
    def jars(self) -> list[str]:
        own = self.own_class_path
        listing = TARGET / ("peer-jars.txt" if own else "jars.txt")
        if not own or is_stale(listing, HOME / "pom.xml"):
            goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
            options = ["-Pmeasure", "-DincludeScope=runtime", f"-Dmdep.outputFile={listing}"]
            call("mvn", "-B", "-q", goal, *options, *(["-DownClassPath"] if own else []))
            listing.touch()
        first = [os.path.abspath(entry) for entry in own.split(":")] if own else []
        return first + listing.read_text().strip().split(":")

    @cached_property
    def classes(self) -> Path:
        folder, sources = TARGET / "sides", list((HOME / "src").rglob("*.java"))
        if is_stale(folder / "ready", *sources):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            processor = "org.openjdk.jmh.generators.BenchmarkProcessor"
            options = "-J-XX:TieredStopAtLevel=1", "-processor", processor, "-d", folder
            call("javac", *options, "-cp", ":".join(self.jars), *sources)
            (folder / "ready").touch()
        return folder

    def java(self, side: str) -> list[str]:
        """Starts a JVM with default settings, and without the other side's jars."""
        others = [mark for name, mark in JARS.items() if name != side]
        own = [jar for jar in self.jars if not any(mark in jar for mark in others)]
        path = ":".join([str(self.classes), *own])
        djl = ["-Dai.djl.offline=true", f"-DDJL_CACHE_DIR={TARGET / 'djl'}"]
        return ["java", "--enable-native-access=ALL-UNNAMED", *djl, "-cp", path]

    @cached_property
    def tenfold_api(self) -> Path:
        """The API's inputs, with a spec that copies of operators make ten times as long."""
        folder = TARGET / "tenfold"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(API / "overrides", folder / "overrides")
        spec = json.loads((API / "line-2.0/target/spec.json").read_text())
        forward = [entry for entry in spec["operators"] if "backward" not in entry["name"].lower()]
        # The others cannot be generated without overrides of their own.
        typed = [entry for entry in forward if not UNTYPED.search(json.dumps(entry))]
        count = round(9 * len(typed) * len(json.dumps(spec)) / len(json.dumps(typed)))
        spec["operators"] += [
            typed[i % len(typed)] | {"name": f"copy{i}", "aliases": []} for i in range(count)
        ]
        (folder / "line-2.0/target").mkdir(parents=True)
        (folder / "line-2.0/target/spec.json").write_text(json.dumps(spec))
        return folder
