"""A campaign's applicants: loading their sheet, showing what vetting found, and a person's choices."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, cast

import sqlalchemy as sa

from crawlers.files.kinds.applicants import Application, parse_fee, read_applicants
from ipsomun.campaigns.notes import as_message, state_note
from ipsomun.campaigns.rows import ApplicantLine, Measures, SheetLine, StoredApplicant
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.messages.wording import Message
from ipsomun.ranking.named_blogger import known_blogger
from ipsomun.ranking.records import Ruling
from ipsomun.ranking.stored_run import read_rulings, with_ruling
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.warehouse.tables.campaigns import campaign_applicants, campaign_members, campaign_rows
from ipsomun.workspace import Workspace
from scoring.notes import Note

# The row of an applicant whom no sheet has listed.
NO_ROW = 0


class Loaded(NamedTuple):
    row_count: int
    notes: list[Message]


def load_applicants(
    workspace: Workspace,
    name: str,
    path: Path,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    replace: bool = False,
) -> Loaded:
    """Add a sheet's bloggers. `replace` takes out the others, unless picked or on a frozen list."""
    sheet = read_applicants(path, columns, encoding)
    if not sheet.applications:
        raise UserError("campaigns.applicants.empty_sheet", file=path.name)
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        applications = without_forgotten(connection, sheet.applications)
        stored = campaign.applicants(connection)
        known = {row["blog_id"]: row["state"] for row in stored}
        listed = [
            {"code": campaign.code, "blog_id": each.blog_id, "row_number": each.row_number, "fee": each.fee}
            | {
                "is_fee_unclear": each.is_fee_unclear,
                "state": known.get(each.blog_id, "waiting"),
            }
            for each in applications
            if each.blog_id and not each.problem
        ]
        insert_rows(connection, campaign_applicants, listed, "replace")
        connection.execute(campaign_rows.delete().filter_by(code=campaign.code))
        kept = ("row_number", "blog_id", "problem", "first_row")
        rows = [
            {"code": campaign.code} | {part: getattr(each, part) for part in kept} for each in applications
        ]
        insert_rows(connection, campaign_rows, rows)
        members = campaign.members(connection)
        picked = [row for row in stored if row["picked_at"]]
        absent = known.keys() - {row["blog_id"] for row in (*listed, *members, *picked)}
        for blog_id in absent if replace else ():
            connection.execute(campaign_applicants.delete().filter_by(code=campaign.code, blog_id=blog_id))
    notes: list[Message] = list(sheet.notes)
    if absent and not replace:
        notes.append(Note("campaigns.applicants.kept", count=len(absent)))
    if unclear := [each.row_number for each in applications if each.is_fee_unclear]:
        notes.append(Note("campaigns.applicants.unclear_fees", rows=unclear[:20]))
    return Loaded(len(applications), notes)


def pick_applicants(workspace: Workspace, name: str, bloggers: Sequence[str]) -> int:
    """Add bloggers whom the warehouse knows, and return how many are new. The others keep all they have."""
    if not bloggers:
        raise UserError("campaigns.applicants.none_picked")
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        blog_ids = dict.fromkeys(known_blogger(connection, blogger) for blogger in bloggers)
        known = {row["blog_id"] for row in campaign.applicants(connection)}
        blank = {"code": campaign.code, "row_number": NO_ROW, "is_fee_unclear": False, "state": "waiting"}
        new = [blank | {"blog_id": blog_id} for blog_id in blog_ids if blog_id not in known]
        insert_rows(connection, campaign_applicants, new)
        for blog_id in blog_ids:
            campaign.update(connection, campaign_applicants, blog_id, picked_at=now())
    return len(new)


def without_forgotten(connection: sa.Connection, applications: list[Application]) -> list[Application]:
    forgotten = read_forgotten(connection)
    return [
        Application(each.row_number, problem="forgotten") if each.blog_id in forgotten else each
        for each in applications
    ]


def sheet_rows(workspace: Workspace, name: str) -> list[SheetLine]:
    """What became of every row of the latest sheet."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        query = sa.select(*campaign_applicants.c["blog_id", "state"]).filter_by(code=campaign.code)
        states = {row.blog_id: row.state for row in connection.execute(query)}
        rows = campaign.rows(connection, campaign_rows)
    return [
        SheetLine(
            row_number=row["row_number"],
            blog_id=row["blog_id"],
            state=(state := row["problem"] or states[row["blog_id"]]),
            state_text=state_note(state, row["first_row"]),
        )
        for row in rows
    ]


def applicant_rows(workspace: Workspace, name: str) -> list[ApplicantLine]:
    with workspace.warehouse.read() as connection:
        return read_applicant_rows(connection, find_campaign(connection, name))


def read_applicant_rows(connection: sa.Connection, campaign: Campaign) -> list[ApplicantLine]:
    """Best score first. A ban made since the vetting applies at once."""
    rulings = read_rulings(connection)
    rows = [_line(row, campaign, rulings.get(row["blog_id"])) for row in campaign.applicants(connection)]
    return sorted(
        rows, key=lambda row: (row["score"] is None, -(row["score"] or 0), row["row_number"] or NO_ROW)
    )


def applicants_read(workspace: Workspace, code: str, since: datetime) -> int:
    """How far a vetting has come. Its scores arrive together at the end."""
    applicant, blog = campaign_applicants.c, fact_bloggers.c
    query = (
        sa.select(sa.func.count())
        .outerjoin_from(campaign_applicants, fact_bloggers, blog.blog_id == applicant.blog_id)
        .where(applicant.code == code, (applicant.state != "waiting") | (blog.observed_at >= since))
    )
    return workspace.warehouse.scalar(query)


def choose(workspace: Workspace, name: str, blog_id: str, choice: Literal["pin", "ban"] | None) -> None:
    """Pin an applicant to the shortlist, ban them from it, or (None) leave it to their score."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        blog_id = campaign.applicant(connection, blog_id)["blog_id"]
        is_hired = campaign.members(connection, blog_id=blog_id, role="hired")
        if campaign.frozen_at and (choice == "pin" or (choice and is_hired)):
            raise UserError("campaigns.shortlist.is_frozen", name=campaign.name)
        campaign.update(connection, campaign_applicants, blog_id, choice=choice)


def set_fee(workspace: Workspace, name: str, blog_id: str, fee: str | int | None) -> None:
    """The agreed fee, which outlasts later sheets. A blank goes back to the sheet's."""
    agreed = None if fee is None else parse_fee(str(fee))
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        applicant = campaign.applicant(connection, blog_id)
        campaign.update(connection, campaign_applicants, applicant["blog_id"], agreed_fee=agreed)
        if (due := fee_of({**applicant, "agreed_fee": agreed}, campaign)) is not None:
            campaign.update(connection, campaign_members, applicant["blog_id"], cost=campaign.brief.cost(due))


def fee_of(applicant: StoredApplicant, campaign: Campaign) -> int | None:
    """None where the sheet's fee is unclear and nobody has entered one."""
    if applicant["agreed_fee"] is not None:
        return applicant["agreed_fee"]
    if applicant["is_fee_unclear"]:
        return None
    return campaign.brief.default_fee if applicant["fee"] is None else applicant["fee"]


def _line(applicant: StoredApplicant, campaign: Campaign, ruling: Ruling | None) -> ApplicantLine:
    vetting, fee = applicant["vetting"] or {}, fee_of(applicant, campaign)
    # The campaign's own floor replaces the ranking's.
    bars = [
        bar
        for bar in vetting.get("bars", ())
        if bar["code"] != "few_visitors" or not campaign.brief.min_visitors
    ]
    ruled = with_ruling({"bars": bars, "warnings": vetting.get("warnings")}, ruling)
    flags = [as_message(note, "ranking.note") for note in ruled["bars"] + ruled["warnings"]]
    flags += map(as_message, vetting.get("flags", []))
    if fee is None:
        flags.append(Note("campaigns.note.fee_unclear"))
    return {
        "row_number": applicant["row_number"] or None,
        "blog_id": applicant["blog_id"],
        "state": applicant["state"],
        "state_text": state_note(applicant["state"]),
        **cast(Measures, {name: vetting.get(name) for name in Measures.__annotations__}),
        "basis_text": Note(f"ranking.name.{basis}") if (basis := vetting.get("basis")) else None,
        "fee": fee,
        "cost": None if fee is None else campaign.brief.cost(fee),
        "choice": applicant["choice"],
        "is_eligible": ruled["is_eligible"] if vetting else None,
        "reasons": [as_message(note, "ranking.note") for note in vetting.get("reasons", [])],
        "flags": flags,
        "evidence": vetting.get("evidence", []),
        "last_post_at": _moment(vetting.get("last_post_at")),
        "collected_at": _moment(vetting.get("collected_at")),
    }


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
