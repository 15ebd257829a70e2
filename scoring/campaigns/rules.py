"""Filters and quotas on a size band, or on a column of the applicant sheet."""

import re
from functools import lru_cache
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from scoring.text.normalise import squeezed

Kind = Literal["only", "except", "at_least", "at_most"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_NUMBER = r"(\d+(?:\.\d+)?)([만천]?)"
_RANGE = re.compile(rf"(?:{_NUMBER})?[~∼〜](?:{_NUMBER})?")
_UNITS = {"": 1, "천": 1_000, "만": 10_000}
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


class Rule(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Kind
    column: str | None
    """None stands for the size band."""
    values: tuple[str, ...]
    """Any of them meets it. `20~39`, `500~` and `~39` are ranges."""
    count: int | None = None
    """Of a quota."""

    def is_met_by(self, answer: str | None) -> bool:
        return bool(answer and any(matches(value, answer) for value in self.values))


def split_values(text: str) -> list[str]:
    parts = re.split(r"[,，;|\n]", _THOUSANDS.sub("", text))
    return list(dict.fromkeys(filter(None, map(str.strip, parts))))


def is_range(value: str) -> bool:
    return bool((found := _RANGE.fullmatch(squeezed(value))) and any(found.groups()))


@lru_cache(16_384)
def matches(value: str, answer: str) -> bool:
    """An answer may list several things, as a form's tick boxes do."""
    parts = [squeezed(part) for part in split_values(answer)]
    if squeezed(value) in (*parts, *(piece for part in parts for piece in re.split("[/·]", part))):
        return True
    ends, found = _RANGE.fullmatch(squeezed(value)), re.search(f"(?:{_NUMBER})+", " ".join(parts))
    if not ends or not found or not is_range(value):
        return False
    number = sum(_number(*each) for each in re.findall(_NUMBER, found[0]))
    is_above = not ends[1] or _number(ends[1], ends[2]) <= number
    return is_above and (not ends[3] or number <= _number(ends[3], ends[4]))


def _number(digits: str, unit: str) -> float:
    return float(digits) * _UNITS[unit]
