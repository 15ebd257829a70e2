"""One search's positions as a workbook."""

from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook

from crawlers.naver_blog.addresses import BlogAddress
from ipsomun.market.positions.lines import share_lines, top_lines
from ipsomun.market.positions.overview import Period
from ipsomun.messages.wording import Wording
from ipsomun.reports import spreadsheets

_POST = ("blog_id", "nickname", "campaign", "title", "url")
_SHARE = ("brand", "side", "share", "places", "all_places", "latest_places", "post_count", "since", "day")


def positions_workbook(period: Period, t: Wording) -> bytes:
    def headings(*fields: str) -> dict[str, str]:
        return {name: t(f"positions.column.{name}") for name in fields}

    search, days = headings("phrase", "route"), {str(day): str(day) for day in period.days}
    sheets: dict[str, tuple[Sequence[Any], dict[str, str]]] = {
        "hired": (_hired_by_day(period, t), headings(*_POST) | search | days),
        "share": (share_lines(period, t), headings(*_SHARE) | search),
        "top": (top_lines(period, t), headings("day", "position", "brand", "side", *_POST) | search),
    }
    workbook = Workbook()
    workbook.remove(workbook.active)
    for part, (rows, names) in sheets.items():
        if rows or part == "top":
            spreadsheets.add_table(workbook, t(f"positions.part.{part}"), rows, names)
    return spreadsheets.as_bytes(workbook)


def _hired_by_day(period: Period, t: Wording) -> list[dict[str, Any]]:
    """A column a day, which is empty where the day was not read."""
    return [
        {
            **track.post._asdict(),
            "url": BlogAddress(*track.post.key).url,
            "phrase": period.search.phrase,
            "route": t(period.search.route_text),
            **{str(spot.day): spot.position or t(spot.text) for spot in track.spots},
        }
        for track in period.tracks
    ]
