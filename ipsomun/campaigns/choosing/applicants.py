"""A campaign's applicants: who they are, what vetting found, and a person's choices."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, Literal, TypeVar, cast

import sqlalchemy as sa

from crawlers.money import Money
from crawlers.naver_blog.addresses import parse_address
from ipsomun.campaigns.choosing.cautions import parts_for_rules, read_cautions
from ipsomun.campaigns.choosing.sheets import Asked, read_asked
from ipsomun.campaigns.notes import as_message, as_note, state_note
from ipsomun.campaigns.rows import ApplicantLine, Cautions, Measures, SheetLine, StoredApplicant
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.ranking.records import Ruling
from ipsomun.ranking.stored_run import read_rulings, with_ruling
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.warehouse.tables.campaigns import campaign_vettings, fact_applications
from ipsomun.workspace import Workspace
from scoring.campaigns.standing import Standing
from scoring.notes import Note

_LISTED = ("hired", "reserve", "dropped")
DECIDING = ("score", "daily_visitors", "bars")
"""The parts of a vetting that a shortlist depends on."""
Line = TypeVar("Line", bound=ApplicantLine)
_vetted = campaign_vettings.c


def stored_applicants(
    connection: sa.Connection, campaign: Campaign, parts: Sequence[str] | None = None
) -> list[StoredApplicant]:
    """Those in its sheets, those who were invited, and those on its list. By blog id.

    `parts` reads only those of each vetting, which among thousands is several times quicker.
    """
    asked, standings = read_asked(connection, campaign.code), campaign.standings(connection)
    found = _vettings(connection, campaign, parts)
    others = {each.blog_id for each in standings.values() if each.offer or each.role in _LISTED}
    applicants = []
    for blog_id in sorted(asked.keys() | others):
        standing, application = standings.get(blog_id), asked.get(blog_id)
        fee, goods = unagreed_fee(campaign, application, standing), campaign.brief.cost(0)
        if standing and standing.terms and standing.role in ("hired", "reserve"):
            fee, goods = Money(standing.fee, standing.terms.tax), standing.terms.goods
        elif standing and standing.agreed:
            fee = Money(standing.agreed.fee or 0, standing.agreed.tax)
        state, choice, vetted_at, figures = found.get(blog_id, (None, None, None, None))
        applicants.append(
            StoredApplicant(
                blog_id=blog_id,
                row_number=application.row_number if application else None,
                state=state or "waiting",
                fee=fee.won if fee else None,
                tax=fee.tax if fee else None,
                cost=fee.won + goods if fee else None,
                choice=choice,
                vetted_at=vetted_at,
                vetting=figures,
            )
        )
    return applicants


def _vettings(connection: sa.Connection, campaign: Campaign, parts: Sequence[str] | None) -> dict[str, Any]:
    query = sa.select(*_vetted["blog_id", "state", "choice", "vetted_at"]).where(
        _vetted.code == campaign.code
    )
    if parts is None:
        return {key: rest for key, *rest in connection.execute(query.add_columns(_vetted.vetting))}
    query = query.add_columns(_vetted.vetting.is_not(None), *(_vetted.vetting[part] for part in parts))
    return {
        key: (state, choice, at, dict(zip(parts, values, strict=True)) if is_vetted else None)
        for key, state, choice, at, is_vetted, *values in connection.execute(query)
    }


def unagreed_fee(campaign: Campaign, asked: Asked | None, standing: Standing | None) -> Money | None:
    """The greater of what they ask and were offered, else the brief's. None if what they ask is unclear."""
    if asked and asked.is_fee_unclear:
        return None
    offer = standing.offer if standing else None
    named = [
        asked.fee if asked else None,
        Money(offer.fee, offer.tax) if offer and offer.fee is not None else None,
    ]
    default = Money(campaign.brief.default_fee, campaign.brief.default_tax)
    return max(filter(None, named), key=lambda fee: fee.won, default=default)


def applicant_ids(connection: sa.Connection, campaign: Campaign) -> set[str]:
    return {row["blog_id"] for row in stored_applicants(connection, campaign, parts=())}


def named_applicant(campaign: Campaign, address: str, blog_ids: Collection[str]) -> str:
    blog_id = parse_address(address).blog_id
    if blog_id not in blog_ids:
        near = did_you_mean(blog_id, list(blog_ids))
        raise UserError("campaigns.applicants.unknown", blog_id=blog_id, name=campaign.name, suggestion=near)
    return blog_id


def sheet_rows(workspace: Workspace, name: str) -> list[SheetLine]:
    """What became of every row of the latest sheet."""
    row = fact_applications.c
    with workspace.warehouse.read() as connection:
        code = find_campaign(connection, name).code
        latest = connection.scalar(sa.select(sa.func.max(row.sheet)).where(row.code == code, row.sheet >= 0))
        is_same = (_vetted.code == row.code) & (_vetted.blog_id == row.blog_id)
        state = sa.func.coalesce(row.problem, _vetted.state, "waiting").label("state")
        query = (
            sa.select(*row["row_number", "blog_id", "first_row"], state)
            .outerjoin_from(fact_applications, campaign_vettings, is_same)
            .where(row.code == code, row.sheet == latest)
        )
        rows = read_rows(connection, query.order_by(row.row_number))
    return [
        SheetLine(
            row_number=each["row_number"],
            blog_id=each["blog_id"],
            state=each["state"],
            state_text=state_note(each["state"], each["first_row"]),
        )
        for each in rows
    ]


def applicant_rows(
    workspace: Workspace, name: str, parts: Sequence[str] | None = None
) -> list[ApplicantLine]:
    with workspace.warehouse.read() as connection:
        return read_applicant_rows(connection, find_campaign(connection, name), parts)


def with_details(workspace: Workspace, name: str, rows: Sequence[Line]) -> list[Line]:
    """Rows that were read in parts, with the rest of their vetting. A frozen list's scores stay."""
    with workspace.warehouse.read() as connection:
        campaign, rulings = find_campaign(connection, name), read_rulings(connection)
        wanted = _vetted.blog_id.in_([row["blog_id"] for row in rows])
        query = sa.select(_vetted.blog_id, _vetted.vetting).where(_vetted.code == campaign.code, wanted)
        vettings = {row.blog_id: row.vetting for row in connection.execute(query)}
    stored = (cast(StoredApplicant, {**row, "vetting": vettings.get(row["blog_id"])}) for row in rows)
    lines = (
        _line(each, campaign, rulings.get(each["blog_id"]), row)
        for each, row in zip(stored, rows, strict=True)
    )
    return [cast(Line, {**row, **line, "score": row["score"]}) for row, line in zip(rows, lines, strict=True)]


def read_applicant_rows(
    connection: sa.Connection, campaign: Campaign, parts: Sequence[str] | None = None
) -> list[ApplicantLine]:
    """Best score first. A ban made since the vetting applies at once."""
    parts = None if parts is None else [*parts, *parts_for_rules(campaign.brief)]
    rulings, applicants = read_rulings(connection), stored_applicants(connection, campaign, parts)
    rows = [
        _line(row, campaign, rulings.get(row["blog_id"]), cautions)
        for row, cautions in zip(applicants, read_cautions(connection, campaign, applicants), strict=True)
    ]
    return sorted(rows, key=lambda row: (row["score"] is None, -(row["score"] or 0), row["row_number"] or 0))


def applicants_read(workspace: Workspace, name: str, since: datetime) -> int:
    """How far a vetting has come. Its scores arrive together at the end."""
    blog = fact_bloggers.c
    with workspace.warehouse.read() as connection:
        applicants = stored_applicants(connection, find_campaign(connection, name), parts=())
        read = set(connection.scalars(sa.select(blog.blog_id).where(blog.observed_at >= since)))
    return sum(row["state"] != "waiting" or row["blog_id"] in read for row in applicants)


def choose(workspace: Workspace, name: str, blog_id: str, choice: Literal["pin", "ban"] | None) -> None:
    """Pin an applicant to the shortlist, ban them from it, or (None) leave it to their score."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        blog_id = named_applicant(campaign, blog_id, applicant_ids(connection, campaign))
        is_hired = campaign.standing(connection, blog_id).role == "hired"
        if campaign.frozen_at and (choice == "pin" or (choice and is_hired)):
            raise UserError("campaigns.shortlist.is_frozen", name=campaign.name)
        campaign.note_on_applicants(connection, {blog_id: {"choice": choice}})


def _line(
    applicant: StoredApplicant, campaign: Campaign, ruling: Ruling | None, cautions: Cautions
) -> ApplicantLine:
    vetting, fee = applicant["vetting"] or {}, applicant["fee"]
    # The campaign's own floor replaces the ranking's.
    bars = [
        bar
        for bar in vetting.get("bars") or ()
        if bar["code"] != "few_visitors" or not campaign.brief.min_visitors
    ]
    ruled = with_ruling({"bars": bars, "warnings": vetting.get("warnings")}, ruling)
    flags = [as_message(note, "ranking.note") for note in ruled["bars"] + ruled["warnings"]]
    flags += map(as_message, vetting.get("flags", []))
    if fee is None:
        flags.append(Note("campaigns.note.fee_unclear"))
    return {
        "row_number": applicant["row_number"],
        "blog_id": applicant["blog_id"],
        "state": applicant["state"],
        "state_text": state_note(applicant["state"]),
        **cast(Measures, {name: vetting.get(name) for name in Measures.__annotations__}),
        "basis_text": Note(f"ranking.name.{basis}") if (basis := vetting.get("basis")) else None,
        "fee": fee,
        "tax": applicant["tax"],
        "cost": applicant["cost"],
        "choice": applicant["choice"],
        "is_eligible": ruled["is_eligible"] if vetting else None,
        "reasons": [as_message(note, "ranking.note") for note in vetting.get("reasons", [])],
        "flags": [*cautions["cautions"], *flags],
        "past": cautions["past"],
        "search_record": [note for each in vetting.get("search_record", []) if (note := as_note(each))],
        "cautions": cautions["cautions"],
        "hold": cautions["hold"],
        "rules_met": cautions["rules_met"],
        "evidence": vetting.get("evidence", []),
        "last_post_at": _moment(vetting.get("last_post_at")),
        "collected_at": _moment(vetting.get("collected_at")),
    }


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
