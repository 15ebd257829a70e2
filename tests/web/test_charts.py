import re

from hypothesis import given
from hypothesis import strategies as st

from ipsomun.web.charts import SHADES, Point, bar, interval, plot, shade
from ipsomun.web.listing import in_order, page_of

figures = st.floats(0, 1e9, allow_subnormal=False).map(lambda value: round(value, 3))


@given(st.lists(st.tuples(figures, figures), min_size=1, max_size=8))
def test_a_higher_value_is_drawn_higher_and_none_is_cut_off(pairs):
    drawn = plot([Point(x, y, "") for x, y in pairs], "", str)
    heights = [100 - float(y) for y in re.findall(r'cy="([\d.]+)%"', drawn)]
    top = float(re.findall(r'x="-8"[^>]*>([^<]+)', drawn)[-1].replace(",", ""))
    for (_, value), height in zip(pairs, heights, strict=True):
        assert abs(height - 100 * value / top) < 0.06


def test_labels_stay_text():
    drawn = plot([Point(1, 1, "<b>글</b>")], '"><i>', lambda _: "<u>")
    assert not re.search("<[biu]>", drawn) and "&lt;b&gt;글" in drawn


def test_an_unknown_value_draws_nothing_and_zero_draws_an_empty_bar():
    assert bar(None) == interval(None, None, None, (0, 1)) == ""
    assert 'width="0.0%"' in bar(0)


def test_shades_span_the_scale():
    assert [shade(value, 0.2, 0.8) for value in (0.2, 0.45, 0.8)] == [0, 2, SHADES - 1]
    assert shade(0.5, 0.5, 0.5) == 0


def test_unknown_values_sort_last_both_ways():
    rows = [{"a": None}, {"a": 2}, {"a": 0}]
    assert [row["a"] for row in in_order(rows, "a", ["a"])] == [0, 2, None]
    assert [row["a"] for row in in_order(rows, "-a", ["a"])] == [2, 0, None]
    assert in_order(rows, "other", ["a"]) == rows


def test_a_page_number_past_either_end_gives_that_end():
    assert [list(page_of(range(5), number, 2).rows) for number in (-1, 2, 99)] == [[0, 1], [2, 3], [4]]
