from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlers.errors import InputError
from crawlers.korean_time import SEOUL
from crawlers.values import parse_count, parse_moment, parse_number, parse_rating, proven_date_order
from tests.refusals import refusal

MOMENTS = st.datetimes(datetime(2003, 1, 1), datetime(2060, 1, 1), timezones=st.just(SEOUL))  # noqa: DTZ001
SPELLINGS = (
    "%Y-%m-%dT%H:%M%z",
    "%Y. %-m. %-d. %-H:%M",
    "%y.%m.%d. %H:%M",
    "%Y년 %m월 %d일 %p %I:%M",
    "%B %d, %Y %I:%M %p",
)


@given(MOMENTS, st.sampled_from(SPELLINGS))
def test_any_spelling_gives_the_same_time(moment, spelling):
    assert parse_moment(moment.strftime(spelling)) == moment.replace(second=0, microsecond=0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2025-04-11T20:39:12.443+00:00", "2025-04-12 05:39"),
        ("2025. 4. 12. (토) 오후 12:05", "2025-04-12 12:05"),
        ("13/04/2025", "2025-04-13 00:00"),
        ("45759", "2025-04-12 00:00"),
        ("1744383600000", "2025-04-12 00:00"),
        ("5시간 전", "2025-04-12 07:00"),
    ],
)
def test_dates(text, expected):
    assert f"{parse_moment(text, datetime(2025, 4, 12, 12, tzinfo=SEOUL)):%F %R}" == expected


def test_a_relative_date_is_unknown_without_a_crawl_date():
    assert parse_moment("5시간 전") is None


@pytest.mark.parametrize("text", ["01/02/2025", "25/01/30"])
def test_an_ambiguous_date_is_not_guessed(text):
    with refusal("--date-order dmy or"):
        parse_moment(text)


def test_one_date_can_prove_the_order_of_the_others():
    assert proven_date_order(["01/02/2025", "12/31/2024", "text"]) == "mdy"
    assert proven_date_order(["01/02/2025"]) is None
    assert parse_moment("01/02/2025", order="mdy").month == 1


@given(st.integers(0, 2**31 - 1), st.sampled_from(["{}", "{:,}", "{}.0", " {:,}명 "]))
def test_any_spelling_gives_the_same_count(number, spelling):
    assert parse_count(spelling.format(number)) == number


def test_numbers():
    assert [parse_number(text) for text in ("1.2만", "1.234,5", "68,2", "₩24,000", "n/a")] == [
        12_000,
        1234.5,
        68.2,
        24_000,
        None,
    ]


@pytest.mark.parametrize(
    "text", ["4", "4.0", "5점만점에 4점", "width: 80%;", "★★★★☆", "8/10", "4.0 out of 5 stars"]
)
def test_ratings(text):
    assert parse_rating(text) == 4


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_count, "-1"),
        (parse_count, "1.234"),
        (parse_rating, "0"),
        (parse_rating, "7"),
        (parse_moment, "2025-02-30"),
    ],
)
def test_a_bad_value_is_named(parse, text):
    with refusal(text):
        parse(text)


@given(st.text("0123456789-./:, +e%만점전일t", max_size=20) | st.text())
def test_any_text_gives_a_value_in_range_or_a_message(text):
    for parse, is_in_range in (
        (parse_moment, lambda moment: moment.tzinfo == SEOUL),
        (parse_count, lambda count: 0 <= count < 2**31),
        (parse_rating, lambda stars: 1 <= stars <= 5),
    ):
        with suppress(InputError):
            assert (value := parse(text)) is None or is_in_range(value)
