"""A campaign's applicants: loading their sheet, showing what vetting found, and a person's choices."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from crawlers.files.kinds.applicants import Application, parse_fee, read_applicants
from ipsomun.campaigns.store import Campaign, Row, find_campaign
from ipsomun.errors import UserError
from ipsomun.messages.wording import Wording
from ipsomun.ranking.stored_run import read_rulings, with_ruling
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.tables.campaigns import campaign_applicants, campaign_members, campaign_rows
from ipsomun.workspace import Workspace
from scoring.campaigns.wording import Note, say

FIGURES = (
    *(
        "nickname",
        "score",
        "score_low",
        "score_high",
        "basis",
        "post_count",
        "daily_visitors",
        "visitor_trend",
    ),
    *("size_band", "band_percentile", "posts_per_month", "sponsored_share", "real_comment_share"),
    *("organic_reactions", "sponsored_reactions", "search_position", "brand_fit"),
)


def load_applicants(
    workspace: Workspace,
    name: str,
    path: Path,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    replace: bool = False,
) -> Row:
    """Add a sheet's bloggers. `replace` takes out those whom it does not list, unless on a frozen list."""
    sheet = read_applicants(path, columns, encoding)
    if not sheet.applications:
        raise UserError(f"{path.name} has a header and no applicant. Check that it was saved.")
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        applications = without_forgotten(connection, sheet.applications)
        known = {row["blog_id"]: row for row in campaign.rows(connection, campaign_applicants)}
        listed = [
            {"code": campaign.code, "blog_id": each.blog_id, "row_number": each.row_number, "fee": each.fee}
            | {
                "is_fee_unclear": each.is_fee_unclear,
                "state": known.get(each.blog_id, {}).get("state", "waiting"),
            }
            for each in applications
            if not each.problem
        ]
        insert_rows(connection, campaign_applicants, listed, "replace")
        connection.execute(campaign_rows.delete().filter_by(code=campaign.code))
        kept = ("row_number", "blog_id", "problem", "first_row")
        rows = [
            {"code": campaign.code} | {part: getattr(each, part) for part in kept} for each in applications
        ]
        insert_rows(connection, campaign_rows, rows)
        members = campaign.rows(connection, campaign_members)
        absent = known.keys() - {row["blog_id"] for row in (*listed, *members)}
        for blog_id in absent if replace else ():
            connection.execute(campaign_applicants.delete().filter_by(code=campaign.code, blog_id=blog_id))
    notes = list(sheet.notes)
    if absent and not replace:
        notes.append(f"Applicants kept from earlier sheets: {len(absent)}. --replace takes them out.")
    if unclear := [str(each.row_number) for each in applications if each.is_fee_unclear]:
        notes.append(
            f"The fee is not one amount in row {', '.join(unclear[:20])}. `ipsomun campaign fee` sets it."
        )
    counts = Counter(row["state"] for row in sheet_rows(workspace, name))
    return {"rows": len(applications), "counts": dict(counts), "notes": notes}


def without_forgotten(connection: sa.Connection, applications: list[Application]) -> list[Application]:
    forgotten = read_forgotten(connection)
    return [
        Application(each.row_number, problem="forgotten") if each.blog_id in forgotten else each
        for each in applications
    ]


def sheet_rows(workspace: Workspace, name: str, language: str = "en") -> list[Row]:
    """What became of every row of the latest sheet."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        query = sa.select(*campaign_applicants.c["blog_id", "state"]).filter_by(code=campaign.code)
        states = {row.blog_id: row.state for row in connection.execute(query)}
        rows = campaign.rows(connection, campaign_rows)
    return [
        {"row_number": row["row_number"], "blog_id": row["blog_id"]}
        | state_words(row["problem"] or states[row["blog_id"]], language, first_row=row["first_row"])
        for row in rows
    ]


def state_words(state: str, language: str, **figures: object) -> Row:
    return {"state": state, "state_text": say({"code": f"state.{state}"} | figures, language)}


def applicant_rows(workspace: Workspace, name: str, language: str = "en") -> list[Row]:
    with workspace.warehouse.read() as connection:
        return read_applicant_rows(connection, find_campaign(connection, name), language)


def read_applicant_rows(connection: sa.Connection, campaign: Campaign, language: str = "en") -> list[Row]:
    """Best score first. A ban made since the vetting applies at once."""
    rulings = read_rulings(connection)
    stored = campaign.rows(connection, campaign_applicants)
    rows = [_line(row, campaign, rulings.get(row["blog_id"]), language) for row in stored]
    return sorted(rows, key=lambda row: (row["score"] is None, -(row["score"] or 0), row["row_number"]))


def choose(workspace: Workspace, name: str, blog_id: str, choice: str | None) -> None:
    """Pin an applicant to the shortlist, ban them from it, or (None) leave it to their score."""
    if choice not in ("pin", "ban", None):
        raise UserError(f"{choice} is no choice. Give pin or ban.")
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        blog_id = campaign.person(connection, campaign_applicants, blog_id)["blog_id"]
        is_hired = campaign.rows(connection, campaign_members, *_hired(blog_id))
        if campaign.frozen_at and (choice == "pin" or (choice and is_hired)):
            raise UserError(
                f"The list of {campaign.name} is frozen. `ipsomun campaign drop` replaces one blogger."
            )
        campaign.update(connection, campaign_applicants, blog_id, choice=choice)


def set_fee(workspace: Workspace, name: str, blog_id: str, fee: str | int | None) -> None:
    """The agreed fee, which outlasts later sheets. A blank goes back to the sheet's."""
    agreed = None if fee is None else parse_fee(str(fee))
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        applicant = campaign.person(connection, campaign_applicants, blog_id)
        campaign.update(connection, campaign_applicants, applicant["blog_id"], agreed_fee=agreed)
        if (due := fee_of(applicant | {"agreed_fee": agreed}, campaign)) is not None:
            campaign.update(connection, campaign_members, applicant["blog_id"], cost=campaign.brief.cost(due))


def fee_of(applicant: Row, campaign: Campaign) -> int | None:
    """None where the sheet's fee is unclear and nobody has entered one."""
    if applicant["agreed_fee"] is not None:
        return applicant["agreed_fee"]
    if applicant["is_fee_unclear"]:
        return None
    return campaign.brief.default_fee if applicant["fee"] is None else applicant["fee"]


def _hired(blog_id: str) -> tuple[sa.ColumnElement[bool], ...]:
    return campaign_members.c.blog_id == blog_id, campaign_members.c.role == "hired"


def _line(applicant: Row, campaign: Campaign, ruling: Row | None, language: str) -> Row:
    vetting, fee = applicant["vetting"] or {}, fee_of(applicant, campaign)
    # The campaign's own floor replaces the ranking's.
    bars = [
        bar
        for bar in vetting.get("bars", ())
        if bar["code"] != "few_visitors" or not campaign.brief.min_visitors
    ]
    ruled = with_ruling({"bars": bars, "warnings": vetting.get("warnings")}, ruling)
    own_flags = vetting.get("flags", []) + ([{"code": "fee_unclear"}] if fee is None else [])

    def of_ranking(notes: list[Note]) -> list[Note]:
        return [note | {"text": Wording(language).term("ranking.note", note)} for note in notes]

    return {
        **{name: applicant[name] for name in ("row_number", "blog_id")},
        **state_words(applicant["state"], language),
        **{name: vetting.get(name) for name in FIGURES},
        "basis_text": vetting.get("basis") and Wording(language).term("ranking.name", vetting["basis"]),
        "fee": fee,
        "cost": None if fee is None else campaign.brief.cost(fee),
        "choice": applicant["choice"],
        "is_eligible": ruled["is_eligible"] if vetting else None,
        "reasons": of_ranking(vetting.get("reasons", [])),
        "flags": of_ranking(ruled["bars"] + ruled["warnings"]) + worded(own_flags, language),
        "evidence": vetting.get("evidence", []),
        **{
            name: vetting.get(name) and datetime.fromisoformat(vetting[name])
            for name in ("last_post_at", "collected_at")
        },
    }


def worded(notes: list[Note], language: str) -> list[Note]:
    return [note | {"text": say(note, language)} for note in notes]
