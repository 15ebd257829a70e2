"""Campaigns as lists of events, and applicant sheets as facts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from ipsomun.warehouse.schema import Json, Moment

revision = "0009"
down_revision = "0008"

OLD_TABLES = ("campaign_applicants", "campaign_checks", "campaign_members", "campaign_rows")
JSON_COLUMNS = ("brief", "vetting", "why", "findings", "disclosure_ruling", "disclosure_evidence")
CHECK_DETAIL = ("state", "findings", "log_no", "title", "disclosure_code", "disclosure_evidence")
SHEET_ROW = ("blog_id", "problem", "first_row", "fee", "is_fee_unclear")
Row = dict[str, Any]


def upgrade() -> None:
    applications, vettings, log = _new_tables()
    for campaign in _rows("campaigns"):
        code = campaign["code"]
        applicants = {row["blog_id"]: row for row in _rows("campaign_applicants", code=code)}
        kept = ("code", "blog_id", "state", "vetting", "vetted_at", "choice", "why")
        op.bulk_insert(vettings, [{name: row[name] for name in kept} for row in applicants.values()])
        op.bulk_insert(applications, [row | {"code": code} for row in _sheets(code, applicants)])
        events = sorted(_events(campaign, applicants), key=lambda event: event.pop("order"))
        op.bulk_insert(log, [row | {"code": code, "number": n} for n, row in enumerate(events, 1)])
    for name in OLD_TABLES:
        op.drop_table(name)


def _new_tables() -> tuple[sa.Table, sa.Table, sa.Table]:
    def keys(**kinds: Any) -> list[sa.Column[Any]]:
        named = {"code": sa.Text, **kinds}
        return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name, kind in named.items()]

    def columns(nullable: bool = True, **kinds: Any) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=nullable) for name, kind in kinds.items()]

    applications = op.create_table(
        "fact_applications",
        *keys(sheet=sa.Integer, row_number=sa.Integer),
        *columns(blog_id=sa.Text, problem=sa.Text, first_row=sa.Integer, fee=sa.BigInteger, tax=sa.Text),
        *columns(is_fee_unclear=sa.Boolean, replaces=sa.Boolean, observed_at=Moment, older_fields=Json),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("import_id", sa.Integer, nullable=False, server_default="0"),
        sa.Column("versions", Json),
    )
    vettings = op.create_table(
        "campaign_vettings",
        *keys(blog_id=sa.Text),
        *columns(state=sa.Text, vetting=Json, vetted_at=Moment, choice=sa.Text, why=Json),
    )
    log = op.create_table(
        "campaign_log",
        *keys(number=sa.Integer),
        *columns(nullable=False, blog_id=sa.Text, event=sa.Text, at=Moment, detail=Json),
        *columns(confirmed_at=Moment, text=sa.Text),
    )
    op.create_index("ix_campaign_log_blog_id", "campaign_log", ["blog_id"])
    return applications, vettings, log


def _rows(name: str, **equal: str) -> list[Row]:
    connection = op.get_bind()
    kinds = {
        each["name"]: Json
        if each["name"] in JSON_COLUMNS
        else Moment
        if each["name"].endswith("_at")
        else each["type"]
        for each in sa.inspect(connection).get_columns(name)
    }
    table = sa.table(name, *(sa.column(*pair) for pair in kinds.items()))
    return [dict(row) for row in connection.execute(sa.select(table).filter_by(**equal)).mappings()]


def _sheets(code: str, applicants: dict[str, Row]) -> Iterator[Row]:
    """The latest sheet is number 0. Applicants of earlier ones keep their rows, in sheets below that."""
    blank, unlisted = {**dict.fromkeys(SHEET_ROW), "revision": 1}, dict(applicants)
    for row in _rows("campaign_rows", code=code):
        applicant = {} if row["problem"] else unlisted.pop(row["blog_id"], {})
        said = {name: (applicant | row).get(name) for name in SHEET_ROW}
        yield blank | said | {"sheet": 0, "row_number": row["row_number"]}
    taken: dict[int, int] = defaultdict(int)
    for applicant in unlisted.values():
        if number := applicant["row_number"]:
            taken[number] += 1
            said = {name: applicant.get(name) for name in SHEET_ROW}
            yield blank | said | {"sheet": -taken[number], "row_number": number}


def _events(campaign: Row, applicants: dict[str, Row]) -> Iterator[Row]:
    """Fees, hires and drops had no time of their own, so they take the campaign's creation or freezing."""
    began, code = campaign["created_at"], campaign["code"]
    for blog_id, applicant in applicants.items():
        if applicant["picked_at"]:
            yield _event(0, blog_id, "offered", applicant["picked_at"], {})
        if applicant["agreed_fee"] is not None:
            yield _event(0, blog_id, "fee_agreed", began, {"fee": applicant["agreed_fee"]})
    checks = defaultdict(list)
    for check in sorted(_rows("campaign_checks", code=code), key=lambda row: row["number"]):
        checks[check["blog_id"]].append(check)
    for member in sorted(_rows("campaign_members", code=code), key=lambda row: row["place"]):
        blog_id, frozen_at = member["blog_id"], campaign["frozen_at"] or began
        joined = "reserved" if member["role"] == "reserve" else "hired"
        yield _event(
            1, blog_id, joined, frozen_at, _terms(campaign["brief"], member, applicants.get(blog_id, {}))
        )
        if coupon := member["coupon"]:
            is_suggested = bool(re.fullmatch("IP[A-Z2-9]{8}", coupon))
            yield _event(
                1, blog_id, "coupon_issued", frozen_at, {"coupon": coupon, "is_suggested": is_suggested}
            )
        yield from _post_events(member, checks[blog_id], frozen_at)
        if member["role"] == "dropped":
            yield _event(2, blog_id, "dropped", member["checked_at"] or frozen_at, {})


def _terms(brief: Row, member: Row, applicant: Row) -> Row:
    """Only the whole cost was frozen. It stays to the won."""
    cost, fee = member["cost"], applicant.get("agreed_fee")
    if fee is None or fee > cost:
        fee = max(cost - brief.get("product_cost", 0) - brief.get("shipping_cost", 0), 0)
    return {name: member[name] for name in ("place", "score", "daily_visitors")} | {
        "fee": fee,
        "goods": cost - fee,
    }


def _post_events(member: Row, checks: list[Row], frozen_at: Any) -> Iterator[Row]:
    blog_id, log_no = member["blog_id"], member["log_no"]
    events = [
        _event(2, blog_id, "checked", check["checked_at"], {name: check[name] for name in CHECK_DETAIL})
        | {"text": check["text"]}
        for check in checks
    ]
    last_at = member["checked_at"] or (checks[-1]["checked_at"] if checks else frozen_at)
    if events and member["state"]:
        events[-1]["confirmed_at"] = member["checked_at"]
    if log_no:
        # The post comes before its first check, and after them all where it has not been checked yet.
        seen = [place for place, check in enumerate(checks) if check["log_no"] == log_no] or [len(checks) - 1]
        place = max(seen[0], 0) if member["state"] else len(checks)
        detail = {"log_no": log_no, "found_by": "person" if member["is_post_given"] else "words"}
        at = checks[place]["checked_at"] if place < len(checks) else last_at
        events.insert(place, _event(2, blog_id, "posted", at, detail))
    elif not member["state"] and (earlier := [check["log_no"] for check in checks if check["log_no"]]):
        events.append(_event(2, blog_id, "posted", last_at, {"log_no": earlier[-1], "found_by": "words"}))
        events.append(_event(2, blog_id, "post_withdrawn", last_at, {"log_no": earlier[-1]}))
    if member["disclosure_ruling"]:
        events.append(_event(2, blog_id, "disclosure_ruled", last_at, member["disclosure_ruling"]))
    yield from events


def _event(order: int, blog_id: str, name: str, at: Any, detail: Row) -> Row:
    said = {"blog_id": blog_id, "event": name, "at": at, "detail": detail}
    return said | {"order": order, "confirmed_at": None, "text": None}
