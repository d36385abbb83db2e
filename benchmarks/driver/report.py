"""Turns the rounds' figures into Markdown."""

import math
import os
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from rows import EVERYDAY, EVERYDAY_MEAN_TARGET, HEAP_TARGETS, ROWS, US, Ratio
from sides import Figures
from workshop import call

# By row and side, the figures of each round.
Results = dict[str, dict[str, list[Figures]]]

BEGIN, END = "<!-- figures -->", "<!-- end of figures -->"


@dataclass(frozen=True)
class Outcome:
    ratio: Ratio
    ours: list[float]
    theirs: list[float]

    @property
    def rounds(self) -> list[float]:
        return sorted(a / b for a, b in zip(self.ours, self.theirs, strict=True))

    @property
    def value(self) -> float:
        return median(self.rounds)

    @property
    def met(self) -> bool:
        return self.ratio.target is None or self.value <= self.ratio.target

    @property
    def peer(self) -> str:
        return "the real spec" if self.ratio.peer == US else self.ratio.peer


def outcomes(results: Results) -> list[Outcome]:
    return [
        Outcome(ratio, *([r[ratio.figure] for r in sides[s]] for s in (ratio.side, ratio.peer)))
        for name, sides in results.items()
        for ratio in ROWS[name].ratios
    ]


def amount(value: float, figure: str = "seconds") -> str:
    if figure == "bytes":
        return f"{value / 1e9:.3g} GB"
    scale, unit = next(
        u for u in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")) if value >= u[0]
    )
    return f"{value / scale:.3g} {unit}"


def table(heads: str, lines: list[list[str]]) -> str:
    columns = heads.split(", ")
    rows = ["| " + " | ".join(line) + " |" for line in [columns, *lines]]
    return "\n".join([rows[0], "|---" * len(columns) + "|", *rows[1:]]) if lines else ""


def verdict(target: str, met: bool) -> str:
    return target if met else f"{target}, **missed**"


def ratio_line(outcome: Outcome) -> list[str]:
    ratio = outcome.ratio
    return [
        ratio.work,
        amount(median(outcome.ours), ratio.figure),
        outcome.peer,
        amount(median(outcome.theirs), ratio.figure),
        f"**{outcome.value:.2f}**",
        f"{outcome.rounds[0]:.2f} to {outcome.rounds[-1]:.2f}",
        "" if ratio.target is None else verdict(f"{ratio.target:.2f}", outcome.met),
    ]


def heap_line(name: str, sides: dict[str, list[Figures]]) -> list[str]:
    ours, djl = (round(median(r["bytes"] for r in sides[side])) for side in (US, "DJL"))
    target = HEAP_TARGETS[name]
    return [ROWS[name].ratios[0].work, str(ours), str(djl), verdict(str(target), ours <= target)]


def latency_line(label: str, rounds: list[Figures]) -> list[str]:
    times = sorted(time for r in rounds for time in r["latencies"])
    p50, p99 = (amount(times[math.ceil(share * len(times)) - 1]) for share in (0.5, 0.99))
    return [label, f"{1 / median(r['seconds'] for r in rounds):.1f}", p50, p99, str(len(times))]


def everyday(results: Results) -> str:
    calls = outcomes({name: results[name] for name in EVERYDAY if name in results})
    if not calls:
        return ""
    mean, worst = (geometric_mean(c.value for c in calls), max(calls, key=lambda c: c.value))
    return (
        f"{len(calls)} everyday calls take **{mean:.2f}** of C's time in the geometric mean (at most"
        f" {verdict(str(EVERYDAY_MEAN_TARGET), mean <= EVERYDAY_MEAN_TARGET)}), and"
        f" **{worst.value:.2f}** at worst (at most {verdict(str(worst.ratio.target), worst.met)}): "
        + ", ".join(f"{call.ratio.work} {call.value:.2f}" for call in calls)
        + "."
    )


def without_everyday(results: Results) -> Results:
    return {name: sides for name, sides in results.items() if name not in EVERYDAY}


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(os.sched_getaffinity(0))
    java = call("java", "--version").splitlines()[0].split()[1]
    return f"{cores} processors ({model[1] if model else 'unknown'}), Linux and JDK {java}"


def tables(results: Results, rounds: int) -> str:
    parts = [
        f"Measured on {machine()}, with `--rounds {rounds}`.",
        table(
            "Work, TypedMX, Against, Which takes, Ratio, Range, At most",
            [ratio_line(outcome) for outcome in outcomes(without_everyday(results))],
        ),
        everyday(results),
        table(
            "Bytes of Java heap for a call, TypedMX, DJL, At most",
            [heap_line(name, results[name]) for name in HEAP_TARGETS if name in results],
        ),
        table(
            "ResNet-50, Images a second, p50, p99, Requests",
            [latency_line(*side) for side in reversed(results.get("clients", {}).items())],
        ),
    ]
    return "\n\n".join(part for part in parts if part)


def replace_figures(page: Path, text: str) -> None:
    before, begin, rest = page.read_text().partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise SystemExit(f"{page} lacks the lines {BEGIN} and {END}")
    page.write_text(f"{before}{begin}\n{text}\n{end}{after}")
