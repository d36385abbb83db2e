"""Draws the ratios of time as an SVG bar chart."""

from html import escape

from report import Outcome
from rows import US

WIDTH, LEFT, TOP, STEP = 820, 350, 56, 20
# Pixels for a ratio of 1, and the largest ratio that fits.
UNIT, MOST = 210, 2
MARK = 'stroke="#b2182b" stroke-width="2"'


def x(ratio: float) -> str:
    return f"{LEFT + UNIT * min(ratio, MOST):.1f}"


def text(left: object, y: int, words: str, anchor: str = "start") -> str:
    return f'<text x="{left}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def bar(outcome: Outcome, y: int) -> list[str]:
    colour = "#4c8fd1" if outcome.met else "#e69f45"
    target = outcome.ratio.target
    return [
        text(LEFT - 8, y + 4, outcome.peer, "end"),
        f'<path d="M{LEFT} {y}H{x(outcome.value)}" stroke="{colour}" stroke-width="13"/>',
        f'<path d="M{x(outcome.rounds[0])} {y}H{x(outcome.rounds[-1])}" stroke="#222"/>',
        *([] if target is None else [f'<path d="M{x(target)} {y - 8}v16" {MARK}/>']),
        text(WIDTH - 10, y + 4, f"{outcome.value:.2f}", "end"),
    ]


def draw(outcomes: list[Outcome]) -> str:
    title = "TypedMX's time over its peer's: shorter is faster"
    shapes, y, work = [], TOP, None
    # The generator's growth is on another scale.
    for outcome in (o for o in outcomes if o.ratio.peer != US):
        if outcome.ratio.work != work:
            work = outcome.ratio.work
            y += 8
            shapes.append(text(10, y + 4, work))
        shapes += bar(outcome, y)
        y += STEP
    grid = [
        f'<path d="M{x(tick)} {TOP - 4}V{y - 6}" stroke="{"#888" if tick == 1 else "#ddd"}"/>'
        + text(x(tick), y + 10, f"{tick:g}", "middle")
        for tick in (0, 0.5, 1, 1.5, 2)
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 22}" role="img"'
            ' font-family="sans-serif" font-size="13" fill="#222">',
            f"<title>{escape(title)}</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            f'<g font-weight="bold">{text(10, 20, title)}</g>',
            text(10, 38, "Bar: median, orange if over its target. Line: range. Red mark: target."),
            *grid,
            *shapes,
            "</svg>\n",
        ]
    )
