"""The topics as a workbook."""

from collections.abc import Iterable, Mapping
from typing import Any

from openpyxl import Workbook

from ipsomun.market.topics.figures import Verdicts, by_period, by_skin, overview
from ipsomun.market.topics.markets import TopicMarket
from ipsomun.market.topics.rows import DifferenceRow, RateRow, brand_rates, difference_rows, rate_rows, worded
from ipsomun.market.topics.scopes import Scope, text_counts
from ipsomun.messages.wording import Wording
from ipsomun.reports.spreadsheets import add_table, as_bytes

_OF_GROUPS = ("brand", "skin_type", "since", "until")


def topics_workbook(market: TopicMarket, scope: Scope, say: Wording) -> bytes:
    found, workbook = overview(market, scope), Workbook()
    workbook.remove(workbook.worksheets[0])

    def add(sheet: str, rows: Iterable[Mapping[str, Any]], fields: Iterable[str], **renamed: str) -> None:
        headings = {field: say(f"topics.column.{renamed.get(field, field)}") for field in fields}
        if lines := list(worded(rows, say)):
            add_table(workbook, say(f"topics.sheet.{sheet}"), lines, headings)

    def add_rates(sheet: str, lines: list[Verdicts], *groups: str) -> None:
        fields = [name for name in RateRow.__annotations__ if name in groups or name not in _OF_GROUPS]
        add(sheet, rate_rows(lines), fields if scope.stars else [name for name in fields if name != "stars"])

    kinds = [writers for writers, count in text_counts(market).items() if count and writers != scope.writers]
    others = [line for kind in kinds for line in overview(market, Scope(kind, *found.scope[1:])).topics]
    add_rates("topics", found.topics + others)
    add_rates("brands", brand_rates(found), "brand")
    add("standouts", difference_rows(found.standouts), DifferenceRow.__annotations__)
    ours = {name: name.replace("other", "our") for name in DifferenceRow.__annotations__}
    add("rivals", difference_rows(found.rivals), ours, **ours)
    topics = [line.topic for line in found.topics]
    add_rates(
        "trend",
        [line for topic in topics for line in by_period(market, found.scope, topic)],
        "since",
        "until",
    )
    add_rates("skin", [line for topic in topics for line in by_skin(market, found.scope, topic)], "skin_type")
    if not workbook.worksheets:
        workbook.create_sheet(say("topics.sheet.topics"))["A1"] = say("topics.none_said")
    return as_bytes(workbook)
