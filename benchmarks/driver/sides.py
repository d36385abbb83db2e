"""The processes that are measured. Each prints JSON lines: what it computes, and its figures."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Figures = dict[str, Any]

# Every side starts from its own defaults, and the peers stay off the network.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("OMP_", "GOMP_", "MXNET_", "OPENBLAS_", "DNNL_", "OPENCV_"))
} | {"DJL_OFFLINE": "true", "OPT_OUT_TRACKING": "true", "ORT_DISABLE_TELEMETRY": "1"}


@dataclass
class Side:
    """A process that stays alive and warm, and runs one round for each line that it is sent."""

    command: list[str]
    folder: Path
    environment: dict[str, str] = field(default_factory=dict)
    warm_up: int = 2
    result: list[float] | None = None
    process: subprocess.Popen[str] | None = None

    def round(self) -> Figures:
        process = self.process or self.start(self.folder)
        os.write(process.stdin.fileno(), b"\n")
        while "seconds" not in (figures := self.read()):
            pass
        self.await_rest(process.pid)
        return figures

    @staticmethod
    def await_rest(pid: int) -> None:
        """What a side still compiles or spins after its round would slow the next side's."""

        def ticks() -> list[str]:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]

        for _ in range(100):
            before = ticks()
            time.sleep(0.03)
            if ticks() == before:
                return

    def start(self, folder: Path) -> subprocess.Popen[str]:
        self.errors = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            self.command,
            cwd=folder,
            env=ENVIRONMENT | self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
        )
        return self.process

    def read(self) -> Figures:
        for line in self.process.stdout:
            if line.startswith("{"):
                figures = json.loads(line)
                self.result = figures.get("result", self.result)
                return figures
        self.errors.seek(0)
        command = " ".join(word for word in self.command if ".jar" not in word)
        raise SystemExit(f"{command} ended early:\n{self.errors.read()[-4000:]}")

    def stop(self) -> None:
        if self.process:
            try:
                self.process.communicate(timeout=10)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()
            self.errors.close()
            self.process = None


class ColdSide(Side):
    """A new process for each round, in an empty folder, timed to its first line unless it says."""

    def round(self) -> Figures:
        with tempfile.TemporaryDirectory(dir=self.folder) as empty:
            start = time.perf_counter()
            self.start(Path(empty))
            figures = self.read()
            seconds = time.perf_counter() - start
            self.stop()
        return {"seconds": seconds} | figures


@dataclass
class CommandSide(Side):
    """Commands that run to their ends, each in an empty folder, and are timed together."""

    commands: list[list[str]] = field(default_factory=list)

    def round(self) -> Figures:
        start = time.perf_counter()
        for arguments in self.commands:
            with tempfile.TemporaryDirectory(dir=self.folder) as empty:
                words = self.command + arguments
                done = subprocess.run(words, cwd=empty, env=ENVIRONMENT, capture_output=True)
            if done.returncode:
                raise SystemExit(f"{words[0]} failed:\n{done.stderr.decode()[-4000:]}")
        return {"seconds": time.perf_counter() - start}
