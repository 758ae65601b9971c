"""Charts as SVG text, valid both as a file and inside a page.

Each has a white ground of its own, so that as an image it is legible on any page. Inline, a style
sheet can recolour it through the classes `ground`, `grid`, `ink`, and `stroke-N` and `fill-N` for series N.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from model_builder.report.axes import Axis, fit_axis, tick_label

Point = tuple[float, float]

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#a8509a", "#a67c00", "#3d9bd1", "#555555", "#b2182b")
_DASHES = ("none", "8 3", "2 3", "8 3 2 3")  # They tell lines apart in grey print.
_INK, _GRID = "#24292f", "#dde1e6"
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 560, 86, 532, 44, 284
_LEGEND_TOP, _LEGEND_ROW = _BOTTOM + 68, 20
_LETTER_WIDTH = 7.2  # A generous guess, since the reader's font is unknown.
_MOST_MARKERS = 16
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def line_chart(
    series: Mapping[str, Sequence[Point]],
    *,
    title: str,
    x_title: str,
    y_title: str,
    log_x: bool = False,
    log_y: bool = False,
    description: str = "",
) -> str:
    """Points are joined in the order given. Those that an axis cannot show, such as 0 on a log axis, are left out."""
    shown = [[(x, y) for x, y in points if _fits(x, log_x) and _fits(y, log_y)] for points in series.values()]
    across = fit_axis([x for points in shown for x, _ in points], log_x)
    up = fit_axis([y for points in shown for _, y in points], log_y)
    parts = _rules(up)
    for tick in across.ticks:
        x = _x(across.share(tick))
        parts += [_rule(x, _TOP, x, _BOTTOM), _text(x, _BOTTOM + 18, tick_label(tick))]
    for number, points in enumerate(shown):
        places = [(_x(across.share(x)), _y(up.share(y))) for x, y in points]
        parts.append(_line(number, places))
        if len(places) <= _MOST_MARKERS:
            parts += [f'<circle cx="{x}" cy="{y}" r="3" {_fill(number)}/>' for x, y in places]
    return _chart(parts, series, title, x_title, y_title, description, lines=True)


def bar_chart(
    series: Mapping[str, Sequence[float]],
    categories: Sequence[str],
    *,
    title: str,
    x_title: str,
    y_title: str,
    description: str = "",
) -> str:
    """A group of bars for each category, one bar from each series. No value may be negative."""
    up = fit_axis([0, *(value for values in series.values() for value in values)])
    parts = _rules(up)
    for place, category in enumerate(categories):
        parts.append(_text(_x((place + 0.5) / len(categories)), _BOTTOM + 18, category))
        for number, values in enumerate(series.values()):
            left, right = (_x((place + 0.1 + 0.8 * n / len(series)) / len(categories)) for n in (number, number + 1))
            top = _y(up.share(values[place]))
            parts.append(_box(number, left, top, (right - left) * 0.92, _BOTTOM - top))
    return _chart(parts, series, title, x_title, y_title, description, lines=False)


def _chart(
    plot: list[str], names: Iterable[str], title: str, x_title: str, y_title: str, description: str, *, lines: bool
) -> str:
    legend, x, y = [], float(_LEFT), _LEGEND_TOP
    for number, name in enumerate(names):
        width = 32 + _LETTER_WIDTH * len(name)
        if x > _LEFT and x + width > _WIDTH:
            x, y = _LEFT, y + _LEGEND_ROW
        key = _line(number, [(x, y - 4), (x + 26, y - 4)]) if lines else _box(number, x + 14, y - 10, 12, 12)
        legend += [key, _text(x + 32, y, name, "start")]
        x = round(x + width + 12)
    height, middle = y + 16, (_TOP + _BOTTOM) / 2
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}"'
            f' height="{height}" role="img" font-family="system-ui, sans-serif" font-size="13">',
            f"<title>{_escaped(title)}</title>",
            f"<desc>{_escaped(description or f'{y_title} against {x_title}.')}</desc>",
            f'<rect class="ground" width="{_WIDTH}" height="{height}" rx="8" fill="#ffffff"/>',
            _text(_WIDTH / 2, 25, title, more=' font-size="15" font-weight="600"'),
            *plot,
            _text(_x(0.5), _BOTTOM + 41, x_title),
            _text(18, middle, y_title, more=f' transform="rotate(-90 18 {middle})"'),
            *legend,
            "</svg>",
        ]
    )


def _fits(value: float, log: bool) -> bool:
    return math.isfinite(value) and (value > 0 or not log)


def _x(share: float) -> float:
    return round(_LEFT + share * (_RIGHT - _LEFT), 1)


def _y(share: float) -> float:
    return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)


def _rules(up: Axis) -> list[str]:
    parts = []
    for tick in up.ticks:
        y = _y(up.share(tick))
        parts += [_rule(_LEFT, y, _RIGHT, y), _text(_LEFT - 7, y + 4, tick_label(tick), "end")]
    return parts


def _rule(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path class="grid" d="M{x1} {y1}L{x2} {y2}" stroke="{_GRID}"/>'


def _line(number: int, places: Sequence[Point]) -> str:
    points = " ".join(f"{x},{y}" for x, y in dict.fromkeys(places))
    colour, dashes = _COLOURS[number % len(_COLOURS)], _DASHES[number % len(_DASHES)]
    return (
        f'<polyline class="stroke-{number}" points="{points}" fill="none" stroke="{colour}" stroke-width="2.2"'
        f' stroke-dasharray="{dashes}" stroke-linejoin="round"/>'
    )


def _box(number: int, x: float, y: float, width: float, height: float) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:.1f}" height="{height:.1f}" {_fill(number)}/>'


def _fill(number: int) -> str:
    return f'class="fill-{number}" fill="{_COLOURS[number % len(_COLOURS)]}"'


def _text(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text class="ink" x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{_INK}"{more}>{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
