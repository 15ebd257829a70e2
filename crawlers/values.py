"""Dates, numbers and ratings as sites print them and people type them.

Each parser gives None for a blank, and raises InputError for a value that it cannot read.
"""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import lru_cache

from crawlers.errors import InputError
from crawlers.korean_time import SEOUL
from crawlers.unicode import normalised

BLANKS = frozenset(
    ("", "-", "--", "—", "nan", "nat", "na", "n/a", "#n/a", "<na>", "none", "null", "\\n", "없음")
)
LONGEST_VALUE = 200
GREATEST_COUNT = 2**31 - 1
CLOCK_SLACK = timedelta(minutes=10)
DATE_ORDERS = {
    "dmy": ("day", "month", "year"),
    "mdy": ("month", "day", "year"),
    "ymd": ("year", "month", "day"),
}

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_WEEKDAY = r"\(?(?:[월화수목금토일](?:요일)?|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\)?,?"
_TIME = (
    rf" ?(?:{_WEEKDAY})?(?:[ t,]*(?:at )?(?P<half>오전|오후|am|pm)? ?"
    r"(?P<hour>\d{1,2})(?::|시 ?)(?P<minute>\d{1,2})?분?"
    r"(?:[: ](?P<second>\d{1,2})초?(?:[.,]\d+)?)? ?(?P<late_half>am|pm|오전|오후)?"
    r" ?(?P<zone>z|utc|gmt|kst|[+-]\d\d(?::?\d\d)?)?)?"
)
_DATES = [
    re.compile(date + _TIME)
    for date in (
        r"(?P<year>\d{4}) ?[-./년] ?(?P<month>\d{1,2}) ?[-./월] ?(?P<day>\d{1,2})(?!\d) ?[.일]?",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<year>\d\d)년 ?(?P<month>\d{1,2})월 ?(?P<day>\d{1,2})일",
        rf"(?:{_WEEKDAY} )?{_DAY}[- ]{_MONTH},?[- ]{_YEAR}",
        rf"(?:{_WEEKDAY} )?{_MONTH} {_DAY},? {_YEAR}",
    )
]
_UNORDERED_DATE = re.compile(
    r"(?P<first>\d\d?)(?P<separator>[-./]) ?(?P<middle>\d\d?)[-./] ?(?P<last>\d{4}|\d\d?)(?!\d)\.?" + _TIME
)
_SIX_DIGITS = re.compile(r"(\d\d)(\d\d)(\d\d)(?:\.0)?((?: .*)?)")
_AGO = re.compile(r"(\d{1,4}) ?(초|분|시간|일|주일?|개월|달|년) ?전")
_SECONDS = {"초": 1, "분": 60, "시간": 3600, "일": 86_400, "주": 604_800, "주일": 604_800}
_SECONDS |= {"개월": 30 * 86_400, "달": 30 * 86_400, "년": 365 * 86_400}
_NAMED_DAYS = {"방금": 0, "방금 전": 0, "오늘": 0, "어제": 1, "그제": 2, "그저께": 2}
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=SEOUL)

_NUMBER = re.compile(
    r"[₩$€£¥\\]? ?(?P<sign>[-+]?)[₩$€£¥]?(?P<digits>\d[\d,.' ]*?|\.\d+)(?P<power>e[-+]?\d{1,2})? ?"
    r"(?P<scale>[천만억km]?)\+? ?(?:명|개|건|회|원|장|점|번|krw|usd|[$€])?\+?"
)
_SCALES = {"": 1, "천": 1e3, "k": 1e3, "만": 1e4, "m": 1e6, "억": 1e8}
_GROUPED = re.compile(r"\d{1,3}(?:[,' ]\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"(?:\d+|\d{1,3}(?:[.' ]\d{3})+),\d+|\d{1,3}(?:\.\d{3}){2,}")
_STARS = r"(?P<stars>\d+(?:[.,]\d+)?(?:e\+0\d)?)"
_RATINGS = [
    re.compile(rf"(?P<most>\d+) ?점? ?만점 ?(?:에|중) ?{_STARS} ?점?"),
    re.compile(rf"{_STARS} ?점? ?(?:/|out of|of) ?(?P<most>\d+)(?:\.0)? ?(?:점|stars?)?"),
    re.compile(rf"(?:width ?: ?)?{_STARS} ?(?P<percent>%) ?;?"),
    re.compile(rf"(?:별점?|평점|[★⭐])? ?:? ?{_STARS} ?(?:점|개|stars?|★)?"),
]
_YES = frozenset(("1", "1.0", "true", "t", "yes", "y", "o", "예", "네", "참", "v", "✓", "○"))
_NO = frozenset(("0", "0.0", "false", "f", "no", "n", "x", "아니오", "아니요", "거짓"))


@lru_cache(4_096)
def parse_moment(text: str | None, now: datetime | None = None, order: str | None = None) -> datetime | None:
    """A time, Korean unless it says otherwise.

    `5시간 전` counts back from `now`, and is unknown without it. `order`, such as dmy, settles 01/02/2025.
    """
    if (value := _plain(text)) is None:
        return None
    with suppress(ValueError, OverflowError):
        for pattern in _DATES:
            if found := pattern.fullmatch(value):
                return _moment(found.groupdict())
        if found := _SIX_DIGITS.fullmatch(value):
            order = order or "ymd"
            if found := _UNORDERED_DATE.fullmatch(found.expand(r"\1.\2.\3\4")):
                readings = _readings(found)
                return _settled({order: readings[order]} if order in readings else {}, order, value, ".")
        if found := _UNORDERED_DATE.fullmatch(value):
            return _settled(_readings(found), order, value, found["separator"])
        if found := _AGO.fullmatch(value):
            return now and now - timedelta(seconds=int(found[1]) * _SECONDS[found[2]])
        if value in _NAMED_DAYS:
            return now and now - timedelta(days=_NAMED_DAYS[value])
        if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", value):
            return _EXCEL_EPOCH + timedelta(seconds=round(float(value) * 86_400))
        if found := re.fullmatch(r"(1\d{9})(\d{3})?(\.\d+)?", value):
            return datetime.fromtimestamp(int(found[1]), SEOUL)
    raise InputError("files.value.not_date", text=text)


def is_future(moment: datetime) -> bool:
    return moment > datetime.now(SEOUL) + CLOCK_SLACK


def parse_past_moment(text: str, now: datetime | None = None, order: str | None = None) -> datetime | None:
    """The time of something that has happened. A typed 2072 would outrank every crawl until then."""
    if (moment := parse_moment(text, now, order)) and is_future(moment):
        if _AGO.fullmatch(said := _plain(text) or "") or said in _NAMED_DAYS:
            return datetime.now(SEOUL).replace(hour=0, minute=0, second=0, microsecond=0)
        raise InputError("files.value.future", text=text)
    return moment


def proven_date_order(texts: Iterable[str]) -> str | None:
    """The one order that fits all of a file's dates, as 31/01/2025 proves dmy."""
    orders = set(DATE_ORDERS)
    for text in texts:
        if len(text) <= LONGEST_VALUE and (found := _UNORDERED_DATE.fullmatch(text.strip().lower())):
            orders &= set(_readings(found) or DATE_ORDERS)
    return orders.pop() if len(orders) == 1 else None


def parse_number(text: str | None) -> float | None:
    """Such as 1,234.5, 1.2만 or 24,000원. A comma is decimal only where it cannot part thousands."""
    if (value := _plain(text)) is None:
        return None
    if found := _NUMBER.fullmatch(value):
        digits = found["digits"]
        if _GROUPED.fullmatch(digits) and not digits.startswith("0"):
            digits = re.sub("[,' ]", "", digits)
        elif _DECIMAL_COMMA.fullmatch(digits):
            digits = re.sub("[.' ]", "", digits).replace(",", ".")
        if re.fullmatch(r"\d*\.?\d*", digits):
            number = float(found["sign"] + digits + (found["power"] or "")) * _SCALES[found["scale"]]
            if math.isfinite(number):
                return number
    raise InputError("files.value.not_number", text=text)


def parse_amount(text: str | None, most: int) -> float | None:
    if (number := parse_number(text)) is not None and not 0 <= number <= most:
        raise InputError("files.value.not_amount", text=text, most=most)
    return number


def parse_count(text: str | None, most: int = GREATEST_COUNT) -> int | None:
    if text and len(text) < 10 and text.isascii() and text.isdigit() and (count := int(text)) <= most:
        return count
    try:
        number = parse_number(text)
    except InputError as error:
        if error.note["code"] != "files.value.not_number":
            raise
        raise InputError("files.value.not_count", text=text, most=most) from None
    if number is None:
        return None
    if re.fullmatch(r"\s*[1-9]\d{0,2}\.\d{3}\s*", text or ""):
        raise InputError("files.value.unclear_point", text=text)
    if not 0 <= number <= most or abs(number - round(number)) > 1e-6:
        raise InputError("files.value.not_count", text=text, most=most)
    return round(number)


@lru_cache(256)
def parse_rating(text: str | None, most: int = 5) -> float | None:
    """Stars from 1 to 5. A bare number is out of `most`."""
    if (value := _plain(text)) is None:
        return None
    stars = 0.0
    if not value.strip("★⭐☆\ufe0f "):
        stars = value.count("★") + value.count("⭐")
    elif found := next(filter(None, (pattern.fullmatch(value) for pattern in _RATINGS)), None):
        parts = found.groupdict()
        most = 100 if parts.get("percent") else int(parts.get("most") or most)
        stars = float(parts["stars"].replace(",", ".")) * 5 / most if most else 0
    if not 1 <= stars <= 5:
        raise InputError("files.value.not_rating", text=text)
    return float(stars)


def parse_flag(text: str | None) -> bool | None:
    if (value := _plain(text)) is None:
        return None
    if value not in _YES and value not in _NO:
        raise InputError("files.value.not_flag", text=text)
    return value in _YES


def _plain(text: str | None) -> str | None:
    if text is None:
        return None
    if len(text := text.strip()) > LONGEST_VALUE:
        raise InputError("files.value.too_long", length=len(text))
    if not text.isascii():
        text = normalised("NFKC", text).replace("\u200b", "").replace("−", "-")
    value = " ".join(text.lower().split()).removeprefix("'").removesuffix("~")
    return None if value in BLANKS else value


def _readings(found: re.Match[str]) -> dict[str, datetime]:
    readings = {}
    for order, names in DATE_ORDERS.items():
        parts = found.groupdict() | dict(zip(names, found.group("first", "middle", "last"), strict=True))
        if len(parts["year"]) > 1 and len(parts["day"]) < 3:
            with suppress(ValueError):
                readings[order] = _moment(parts)
    return readings


def _settled(readings: dict[str, datetime], order: str | None, value: str, separator: str) -> datetime:
    if not readings:
        raise ValueError(value)
    if order is None and separator != "/":
        order = "ymd"  # Korean sites and spreadsheets print 25.04.12.
    if order in readings:
        return readings[order]
    if len(set(readings.values())) > 1:
        raise InputError("files.value.unclear_date", text=value, orders=list(readings))
    return next(iter(readings.values()))


def _moment(parts: dict[str, str]) -> datetime:
    day = int(parts["day"])
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.index(parts["month"]) + 1
    year, hour = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0), int(parts["hour"] or 0)
    if not 1990 <= year <= 2099:
        raise ValueError(year)
    if half := parts["half"] or parts["late_half"]:
        hour = hour % 12 + (12 if half in ("오후", "pm") or hour > 12 else 0)
    minute, seconds = int(parts["minute"] or 0), int(parts["second"] or 0)
    return datetime(year, month, day, hour, minute, seconds, tzinfo=_zone(parts["zone"])).astimezone(SEOUL)


def _zone(name: str | None) -> timezone:
    if name is None or name == "kst":
        return SEOUL
    if name[0] not in "+-":
        return timezone(timedelta(0))
    offset = timedelta(hours=int(name[1:3]), minutes=int(name[3:].lstrip(":") or 0))
    return timezone(offset if name[0] == "+" else -offset)
