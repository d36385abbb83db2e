"""Runs TypedMX beside its peers in alternating rounds, and prints the ratios."""

import argparse
import sys
import time

import chart
import report
from rows import GROUPS, ROWS, Row
from sides import Figures, Side
from workshop import ROOT, TARGET, Workshop


def check_agreement(name: str, sides: dict[str, Side], tolerance: float) -> None:
    (first, expected), *others = ((label, side.result) for label, side in sides.items())
    if expected is None and all(result is None for _, result in others):
        return
    slack = tolerance * max(map(abs, expected))
    for label, result in others:
        if len(result) != len(expected) or not all(
            abs(a - b) <= slack for a, b in zip(result, expected, strict=True)
        ):
            raise SystemExit(f"{name}: {first} gives {expected[:8]}, but {label} {result[:8]}")


def measure(name: str, row: Row, shop: Workshop, rounds: int) -> dict[str, list[Figures]]:
    sides = row.sides(shop)
    taken: dict[str, list[Figures]] = {label: [] for label in sides}
    try:
        for side in sides.values():
            for _ in range(side.warm_up):
                side.round()
        for turn in range(min(rounds, row.most_rounds or rounds)):
            # Each side takes each place in the order.
            labels = list(sides)
            for label in labels[turn % len(labels) :] + labels[: turn % len(labels)]:
                figures = sides[label].round()
                taken[label].append(figures)
                if figures.get("javac"):
                    taken.setdefault("javac", []).append({"seconds": figures["javac"]})
            check_agreement(name, sides, row.tolerance)
    finally:
        for side in sides.values():
            side.stop()
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--rounds", type=int, default=7, help="how many to measure (%(default)s)")
    parser.add_argument("--class-path", help="TypedMX and its processor, in place of the installed")
    parser.add_argument("--python", help="one that has mxnet 2.0.0b1, numpy 1.23.5 and pillow")
    parser.add_argument("--publish", action="store_true", help="rewrite docs/performance.md")
    options = parser.parse_args()
    options.rows = [row for name in options.rows for row in GROUPS.get(name, [name])]
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"no row is named {unknown[0]}. The rows are {', '.join(ROWS)}.")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if options.publish and options.rows:
        parser.error("--publish replaces every figure, so it takes no rows")

    shop = Workshop(options.class_path, options.python)
    results = {}
    for name in options.rows or ROWS:
        start = time.monotonic()
        try:
            results[name] = measure(name, ROWS[name], shop, options.rounds)
        except BaseException:
            # The rows before it took minutes.
            if results:
                print(report.tables(results, options.rounds))
            raise
        print(f"{name}: measured in {time.monotonic() - start:.0f} s", file=sys.stderr)

    text = report.tables(results, options.rounds)
    print(text)
    folder = ROOT / "docs" if options.publish else TARGET
    charted = report.outcomes(report.without_everyday(results) or results)
    (folder / "performance.svg").write_text(chart.draw(charted))
    if options.publish:
        report.replace_figures(folder / "performance.md", text)


if __name__ == "__main__":
    main()
