"""What is stored of a sheet for choosing by rule: the columns that rules name, and rows that are alike."""

from collections import defaultdict
from collections.abc import Mapping

import sqlalchemy as sa

from ipsomun.warehouse.facts import Delivery, merge_facts
from ipsomun.warehouse.tables.campaigns import fact_answers, fact_applications

_answer, _row = fact_answers.c, fact_applications.c


def store_answers(connection: sa.Connection, code: str, heading: str, answers: Mapping[str, str]) -> int:
    """File each under the last sheet that lists the blogger, so that undoing it takes both. Count them."""
    query = sa.select(*_row["blog_id", "sheet", "import_id"]).where(_row.code == code, _row.problem.is_(None))
    latest = {key: (sheet, source) for key, sheet, source in connection.execute(query.order_by(_row.sheet))}
    by_sheet = defaultdict(list)
    for blog_id in sorted(answers.keys() & latest.keys()):
        by_sheet[latest[blog_id]].append({"blog_id": blog_id, "answer": answers[blog_id]})
    for (sheet, source), rows in by_sheet.items():
        shared = {"code": code, "heading": heading, "sheet": sheet}
        connection.execute(fact_answers.delete().filter_by(**shared))
        merge_facts(connection, fact_answers, [shared | row for row in rows], Delivery(source))
    return sum(map(len, by_sheet.values()))


def stored_answers(connection: sa.Connection, code: str, heading: str) -> dict[str, str]:
    """By blog id. A later sheet's replaces an earlier one's."""
    query = sa.select(_answer.blog_id, _answer.answer).filter_by(code=code, heading=heading)
    return {row.blog_id: row.answer for row in connection.execute(query.order_by(_answer.sheet))}


def stored_shares(connection: sa.Connection, code: str) -> dict[str, dict[str, list[int]]]:
    """By blog id, the rows with the same phone or address, in the last sheet that found any."""
    query = sa.select(_row.blog_id, _row.shared_rows).where(_row.code == code, _row.shared_rows.is_not(None))
    return {blog_id: rows for blog_id, rows in connection.execute(query.order_by(_row.sheet)) if rows}
