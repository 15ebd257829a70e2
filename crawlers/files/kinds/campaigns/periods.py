"""The days that an export covers, from a row, from the lines above its header, or from its name."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from crawlers.errors import InputError
from crawlers.korean_time import SEOUL
from crawlers.unicode import normalised
from crawlers.values import parse_moment

Period = tuple[date, date]

_MONTH = re.compile(r"(20\d\d) ?[-./년] ?(0?[1-9]|1[0-2])[.월]?")
_DAY = r"(20\d\d)(?:(\d\d)(\d\d)|[-._/년] ?(\d\d?)[-._/월] ?(\d\d?)[.일]?)(?!\d)"
_RANGE = re.compile(rf"(?<!\d){_DAY}(?: ?\([월화수목금토일]\))?[-_~– ]*(?:to|부터)?[-_ ]*{_DAY}")
_SHORT_RANGE = re.compile(rf"(?<!\d){_DAY} ?~ ?(\d\d?)[-._/월]? ?(\d\d)(?!\d)")
_ENDS = [
    re.compile(rf"(?:{words})\W*{_DAY}", re.IGNORECASE) for words in ("start date|시작일", "end date|종료일")
]


@lru_cache(maxsize=4_096)
def period_in_cell(text: str, date_order: str | None) -> Period | None:
    """A day, a month, or FROM~TO."""
    if month := _MONTH.fullmatch(text):
        first = date(int(month[1]), int(month[2]), 1)
        return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    if found := _range_in(text):
        return found
    moments = (parse_moment(part, None, date_order) for part in re.split("~| - ", text))
    days = [moment.date() for moment in moments if moment]
    if days and min(days) > datetime.now(SEOUL).date():
        raise InputError("files.value.future", text=text)
    return (min(days), max(days)) if days else None


@lru_cache(maxsize=16)
def period_of_file(name: str, titles: str) -> Period | None:
    """A title's range comes last, since it may be the campaign's and not the export's."""
    start, end = (pattern.search(titles) for pattern in _ENDS)
    stated = _period(start.groups(), end.groups()) if start and end else None
    return stated or _range_in(normalised("NFKC", name)) or _range_in(titles)


def _range_in(text: str) -> Period | None:
    if found := _RANGE.search(text):
        return _period(found.groups()[:5], found.groups()[5:])
    if found := _SHORT_RANGE.search(text):
        return _period(found.groups()[:5], (found[1], *found.groups()[5:]))
    return None


def _period(start: tuple[str | None, ...], end: tuple[str | None, ...]) -> Period | None:
    with suppress(ValueError):
        first, last = (date(*(int(part) for part in parts if part)) for parts in (start, end))
        return (first, last) if first <= last else None
    return None
