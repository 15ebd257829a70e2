"""The visitor's language, and figures as pages show them."""

import math
from datetime import date, datetime
from typing import Any

from starlette.requests import Request

from crawlers.korean_time import SEOUL
from ipsomun.messages.wording import LANGUAGES, UNKNOWN, Wording
from scoring.influencers.settings import SIZE_BANDS

COOKIE = "ipsomun_language"


def wording_for(request: Request) -> Wording:
    """The visitor's choice, else Korean, unless the browser lists its languages and Korean is not one."""
    for chosen in (request.query_params.get("lang"), request.cookies.get(COOKIE)):
        if chosen in LANGUAGES:
            return Wording(str(chosen))
    return Wording("ko" if "ko" in request.headers.get("accept-language", "ko").lower() else "en")


def number(value: float | None, digits: int = 0) -> str:
    return UNKNOWN if _is_unknown(value) else f"{value:z,.{digits}f}"


def visitors(value: float | None) -> str:
    """A daily mean. It is never rounded up into the next size band."""
    if value is not None and any(edge - 0.5 <= value < edge for edge in SIZE_BANDS.values()):
        return number(math.floor(value * 10) / 10, 1)
    return number(value)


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


FORMATS = {format.__name__: format for format in (number, visitors, score, signed, percent, won, day, moment)}
