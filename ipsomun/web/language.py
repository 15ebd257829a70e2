"""Korean and English. Each entry of wording/*.toml is `key = ["English", "한국어"]`."""

import tomllib
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Any

from starlette.requests import Request

from crawlers.korean_time import SEOUL
from ipsomun.relayed.korean import relay
from ipsomun.warehouse.schema import now

LANGUAGES = ("en", "ko")
COOKIE = "ipsomun_language"


@cache
def catalogue() -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for path in sorted((Path(__file__).parent / "wording").glob("*.toml")):
        for section, texts in tomllib.loads(path.read_text(encoding="utf-8")).items():
            entries |= {f"{section}.{name}": pair for name, pair in texts.items()}
    return entries


@dataclass(frozen=True)
class Wording:
    language: str

    def __call__(self, key: str, /, **values: Any) -> str:
        return catalogue()[key][LANGUAGES.index(self.language)].format(**values)

    def term(self, section: str, value: Any) -> str:
        """A stored code in words. One that has no entry, such as a new shop's name, is shown as it is."""
        key = f"{section}.{value}"
        return self(key) if key in catalogue() else str(value).replace("_", " ")

    def relay(self, message: str | None) -> str:
        """A step's message, which is in English."""
        return relay(message or "", self.language)

    def age(self, moment: datetime) -> str:
        minutes = max(int((now() - moment).total_seconds() // 60), 0)
        if minutes < 2:
            return self("age.now")
        if minutes < 120:
            return self("age.minutes", count=minutes)
        if minutes < 48 * 60:
            return self("age.hours", count=minutes // 60)
        return self("age.days", count=f"{minutes // (24 * 60):,}")


def wording_for(request: Request) -> Wording:
    """The visitor's choice, else Korean, unless the browser lists its languages and Korean is not one."""
    for chosen in (request.query_params.get("lang"), request.cookies.get(COOKIE)):
        if chosen in LANGUAGES:
            return Wording(str(chosen))
    return Wording("ko" if "ko" in request.headers.get("accept-language", "ko").lower() else "en")


UNKNOWN = "–"


def number(value: float | None, digits: int = 0) -> str:
    return UNKNOWN if _is_unknown(value) else f"{value:z,.{digits}f}"


def score(value: float | None) -> str:
    return number(value, 3)


def signed(value: float | None) -> str:
    return UNKNOWN if _is_unknown(value) else f"{value:+z.3f}"


def percent(value: float | None, digits: int = 0) -> str:
    return UNKNOWN if _is_unknown(value) else f"{value:,.{digits}%}"


def won(value: float | None) -> str:
    return UNKNOWN if _is_unknown(value) else f"₩{value:,.0f}"


def day(value: date | str | None) -> str:
    return UNKNOWN if _is_unknown(value) else str(_in_seoul(value))[:10]


def moment(value: datetime | str | None) -> str:
    return UNKNOWN if _is_unknown(value) else str(_in_seoul(value))[:16].replace("T", " ")


def _in_seoul(value: Any) -> Any:
    return value.astimezone(SEOUL) if isinstance(value, datetime) else value


def _is_unknown(value: Any) -> bool:
    return value is None or value != value


FORMATS = {format.__name__: format for format in (number, score, signed, percent, won, day, moment)}
