import math
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model_builder.report.axes import fit_axis, tick_label
from model_builder.report.charts import bar_chart, line_chart

TITLES = {"title": "Size and accuracy", "x_title": "Size", "y_title": "Accuracy"}


def found(svg, tag):
    return list(ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}" + tag))


def lines(svg):
    return [[tuple(map(float, xy.split(","))) for xy in line.get("points").split()] for line in found(svg, "polyline")]


def test_log_axes_make_a_power_law_straight_and_evenly_spaced():
    svg = line_chart({"a": [(1, 100), (10, 10), (100, 1)]}, log_x=True, log_y=True, **TITLES)
    first, middle, last = lines(svg)[0]
    assert first[0] < last[0] and first[1] < last[1]
    assert middle == pytest.approx(((first[0] + last[0]) / 2, (first[1] + last[1]) / 2), abs=0.1)


def test_points_that_cannot_be_shown_are_left_out():
    svg = line_chart({"a": [(0, 1), (1, 2), (2, math.inf), (3, math.nan), (4, 3)], "b": []}, log_x=True, **TITLES)
    assert list(map(len, lines(svg)[:2])) == [2, 0]


def test_labels_stay_text():
    svg = line_chart({"<script>&\x01": [(1, 1)]}, description="a < b", **TITLES)
    assert {"<script>&\ufffd", *TITLES.values()} <= {text.text for text in found(svg, "text")}
    assert [found(svg, tag)[0].text for tag in ("title", "desc")] == ["Size and accuracy", "a < b"]


def test_a_long_legend_makes_the_chart_taller():
    svg = line_chart({f"pruning method {n}": [(1, n), (2, n)] for n in range(9)}, **TITLES)
    names = [text for text in found(svg, "text") if text.text.startswith("pruning")]
    assert len({text.get("y") for text in names}) == 3
    assert float(names[-1].get("y")) < float(ElementTree.fromstring(svg).get("height"))


def test_bars_are_in_proportion_to_their_values():
    svg = bar_chart({"a": [10, 40, 0]}, ["x", "y", "z"], **TITLES)
    small, large, none = [float(bar.get("height")) for bar in found(svg, "rect")[1:4]]
    assert (large / small, none) == (pytest.approx(4), 0)


@pytest.mark.parametrize(
    ("values", "log", "labels"),
    [
        ([3, 100], False, "0 20 40 60 80 100"),
        ([0.1, 0.3], False, "0.1 0.15 0.2 0.25 0.3"),
        ([1, 3e6], True, "1 10 100 1,000 10,000 100,000 1M 10M"),
        ([0.6, 32], True, "0.5 1 2 5 10 20 50"),
        ([1], True, "1 2"),
    ],
)
def test_ticks_are_round(values, log, labels):
    assert list(map(tick_label, fit_axis(values, log).ticks)) == labels.split()


@given(st.lists(st.floats(1e-6, 1e12), min_size=1, max_size=4), st.booleans())
def test_an_axis_holds_its_values(values, log):
    axis = fit_axis(values, log)
    assert 2 <= len(axis.ticks) <= 10
    assert all(-1e-6 <= axis.share(value) <= 1 + 1e-6 for value in values)
