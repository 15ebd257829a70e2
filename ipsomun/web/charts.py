"""Charts as inline SVG. Places are percentages, so a chart fits any width while its text keeps its size."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

SHADES = 6
FEWEST_COLUMNS = 7
LOWEST_PLACE = 150


class Point(NamedTuple):
    x: float
    y: float
    label: str
    style: str = ""


class Stack(NamedTuple):
    name: str
    hint: str
    parts: Mapping[str, int]


def bar(value: float | None, most: float = 1.0, style: str = "") -> Markup:
    if value is None:
        return Markup()
    track = _tag("rect", "track", width="100%", height="100%", rx=4)
    return _svg(f"bar {style}", [track, _tag("rect", "fill", width=_at(value, 0, most), height="100%", rx=4)])


def paid_bar(paid: int, total: int, most: int) -> Markup:
    parts = (("fill", total), ("fill paid", paid))
    return _svg(
        "bar", (_tag("rect", style, width=_at(count, 0, most), height="100%", rx=4) for style, count in parts)
    )


def interval(
    value: float | None,
    low: float | None,
    high: float | None,
    axis: tuple[float, float],
    style: str = "",
    mark: float | None = None,
) -> Markup:
    """A dot on the range that it may lie in. `mark` is a value to read it against, such as break-even."""
    if value is None:
        return Markup()
    parts = [_tag("line", "axis", x1="0%", x2="100%", y1="50%", y2="50%")]
    if low is not None and high is not None:
        parts.append(_tag("line", "range", x1=_at(low, *axis), x2=_at(high, *axis), y1="50%", y2="50%"))
    if mark is not None:
        parts.append(_tag("line", "tick", x1=_at(mark, *axis), x2=_at(mark, *axis), y1=-4, y2=18))
    return _svg(f"interval {style}", [*parts, _tag("circle", "dot", cx=_at(value, *axis), cy="50%", r=4.5)])


def axis_for(rows: Iterable[Mapping[str, Any]], *columns: str) -> tuple[float, float]:
    """The least axis that holds these columns, for intervals that are read against each other."""
    values = [row[column] for row in rows for column in columns if row[column] is not None]
    return min(values, default=0), max(values, default=1)


def plot(
    points: Sequence[Point],
    title: str,
    name_x: Callable[[float], str],
    is_joined: bool = False,
    is_whole: bool = False,
) -> Markup:
    """Dots over a scale that starts at zero. The ends of the x axis are named by `name_x`."""
    first, last = min(point.x for point in points), max(point.x for point in points)
    margin = (last - first) * 0.03 or 1
    step = _round_step(max(point.y for point in points))
    step = math.ceil(step) if is_whole else step
    parts = []
    for tick in range(5):
        y = f"{100 - tick * 25}%"
        parts.append(_tag("line", "grid", x1="0%", x2="100%", y1=y, y2=y))
        parts.append(_tag("text", "end", f"{tick * step:,.10g}", x=-8, y=y, dy=4))
    places = [(_at(point.x, first - margin, last + margin), _at(point.y, 4 * step, 0)) for point in points]
    if is_joined:
        for (x1, y1), (x2, y2) in pairwise(places):
            parts.append(_tag("line", "trace", x1=x1, y1=y1, x2=x2, y2=y2))
    for point, (x, y) in zip(points, places, strict=True):
        hint = _tag("title", "", point.label)
        parts.append(_tag("circle", f"dot {point.style}", hint, cx=x, cy=y, r=3 if is_joined else 5))
    if first == last:
        parts.append(_tag("text", "middle", name_x(first), x="50%", y="100%", dy=20))
    else:
        parts.append(_tag("text", "", name_x(first), x="0%", y="100%", dy=20))
        parts.append(_tag("text", "end", name_x(last), x="100%", y="100%", dy=20))
    return _svg("plot", parts, title)


def daily_counts(counts: Sequence[tuple[date, int]], title: str) -> Markup:
    points = [Point(day.toordinal(), count, f"{day}: {count}") for day, count in counts]
    return plot(points, title, lambda x: date.fromordinal(int(x)).isoformat(), is_joined=True, is_whole=True)


def stacked(stacks: Sequence[Stack], most: int, title: str) -> Markup:
    """Columns of parts, each in its own style. A column with no parts is left as a gap."""
    width = 100 / max(len(stacks), FEWEST_COLUMNS)
    parts = []
    for count in (0, most / 2, most):
        y = _at(count, most, 0)
        parts.append(_tag("line", "grid", x1="0%", x2="100%", y1=y, y2=y))
        parts.append(_tag("text", "end", f"{count:g}", x=-8, y=y, dy=4))
    for number, stack in enumerate(stacks):
        across = {"x": f"{(number + 0.12) * width:.2f}%", "width": f"{0.76 * width:.2f}%"}
        hint, below = _tag("title", "", stack.hint), 0
        for style, count in (stack.parts or {"gap": most}).items():
            below += count
            y, height = _at(below, most, 0), _at(count, 0, most)
            parts.append(_tag("rect", f"fill {style}", hint, y=y, height=height, **across))
    parts.append(_tag("text", "", stacks[0].name, x="0%", y="100%", dy=20))
    if len(stacks) > FEWEST_COLUMNS / 2:
        parts.append(_tag("text", "end", stacks[-1].name, x=f"{len(stacks) * width:.1f}%", y="100%", dy=20))
    return _svg("plot", parts, title)


def places(spots: Sequence[tuple[date, int | None, int]], since: date, until: date, top: int) -> Markup:
    """A post's position by day, over a band for the top. A day that was not read breaks the line."""

    def y(position: float | None) -> str:
        return _at(math.log(position), 0, math.log(LOWEST_PLACE)) if position else "100%"

    parts = [_tag("rect", "band", width="100%", height=y(top + 0.5))]
    dots = [(day, at, _at((day - since).days, 0, (until - since).days), y(at)) for day, at, _ in spots]
    for (day, _, x1, y1), (next_day, _, x2, y2) in pairwise(dots):
        if (next_day - day).days == 1:
            parts.append(_tag("line", "trace", x1=x1, y1=y1, x2=x2, y2=y2))
    parts += [_tag("circle", "dot" if at else "dot absent", cx=x, cy=cy, r=2) for _, at, x, cy in dots]
    return _svg("places", parts)


def compass(x: float, y: float, title: str, poles: Sequence[str]) -> Markup:
    """One point on two axes from -1 to 1. `poles` names the top, right, bottom and left."""
    top, right, bottom, left = poles
    cx, cy = _at(x, -1.05, 1.05), _at(y, 1.05, -1.05)
    parts = [
        _tag("line", "grid", x1="0%", x2="100%", y1="50%", y2="50%"),
        _tag("line", "grid", x1="50%", x2="50%", y1="0%", y2="100%"),
        _tag("text", "middle", top, x="50%", y=-8),
        _tag("text", "", right, x="100%", y="50%", dx=6, dy=4),
        _tag("text", "middle", bottom, x="50%", y="100%", dy=18),
        _tag("text", "end", left, x=-6, y="50%", dy=4),
        _tag("line", "trace", x1="50%", y1="50%", x2=cx, y2=cy),
        _tag("circle", "dot", cx=cx, cy=cy, r=6),
    ]
    return _svg("compass", parts, title)


def shade(value: float, least: float, most: float) -> int:
    """The step of a colour or size scale that a value falls on, from 0."""
    return min(int(_share(value, least, most) * SHADES), SHADES - 1)


def _round_step(highest: float) -> float:
    """A round number, four of which reach `highest`."""
    if highest <= 0:
        return 1
    unit = 10 ** math.floor(math.log10(highest / 4))
    return next(unit * times for times in (1, 2, 2.5, 5, 10) if 4 * unit * times >= highest)


def _share(value: float, start: float, end: float) -> float:
    return min(max(0, (value - start) / (end - start)), 1) if end != start else 0


def _at(value: float, start: float, end: float) -> str:
    return f"{_share(value, start, end):.1%}"


def _tag(name: str, style: str, content: str = "", **attributes: object) -> Markup:
    pairs = Markup().join(Markup(' {}="{}"').format(*pair) for pair in attributes.items())
    return Markup('<{0} class="{1}"{2}>{3}</{0}>').format(name, style, pairs, content)


def _svg(style: str, parts: Iterable[Markup], title: str = "") -> Markup:
    """Without a title the chart only repeats a number beside it, so screen readers skip it."""
    spoken = {"role": "img", "aria-label": title} if title else {"aria-hidden": "true"}
    return _tag("svg", style, Markup().join(parts), **spoken)
