"""Applicant sheets. Each is a numbered import, and a campaign's applicants are what they add up to."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace as changed
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.applicant_columns import FIELDS, FormMatcher, FormProposer
from crawlers.files.kinds.campaigns.applicants import ApplicantSheet, Application, glimpse, read_applicants
from crawlers.money import Money
from crawlers.notes import Note
from ipsomun.campaigns.choosing.columns import store_answers
from ipsomun.campaigns.notes import added_headings
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.collecting.column_choices import remember_choices, remembered_choices
from ipsomun.collecting.import_log import Intake
from ipsomun.collecting.import_reports import SHOWN_REJECTIONS, ImportReport, Rejection
from ipsomun.collecting.preview.understanding import Reading, Table, Understood
from ipsomun.errors import EXPLAINED_ERRORS, UserError
from ipsomun.warehouse.facts import merge_facts
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.tables.campaigns import fact_applications
from ipsomun.workspace import Workspace

KIND = "applicants"
Matching = TypeVar("Matching", bound=FormMatcher)
_row = fact_applications.c


class Asked(NamedTuple):
    row_number: int
    """In the last sheet that listed them."""
    fee: Money | None
    is_fee_unclear: bool


class Loaded(NamedTuple):
    report: ImportReport
    sheet: ApplicantSheet


def load_applicants(
    workspace: Workspace,
    name: str,
    path: Path,
    reading: Reading | None = None,
    replace: bool = False,
    user: str | None = None,
    dry_run: bool = False,
) -> Loaded:
    """Add a sheet's bloggers. `replace` takes out the others, unless invited or on a frozen list."""
    reading = reading or Reading()
    with workspace.warehouse.read() as connection:
        rules = find_campaign(connection, name).brief.rules
    sheet = read_sheet(workspace, path, reading, sorted({rule.column for rule in rules if rule.column}))
    if not sheet.applications:
        raise UserError("campaigns.applicants.empty_sheet", file=path.name)
    with workspace.rehearsed() if dry_run else nullcontext(workspace) as target:
        with target.warehouse.read() as connection:
            campaign = find_campaign(connection, name)
        intake = Intake(target.warehouse, KIND, str(path), campaign.name, user)
        with intake.writing() as (connection, delivery):
            sheet = changed(sheet, applications=without_forgotten(connection, sheet.applications))
            before = read_asked(connection, campaign.code)
            shared = {"code": campaign.code, "sheet": delivery.source, "replaces": replace}
            merge_facts(
                connection, fact_applications, [shared | vars(each) for each in sheet.applications], delivery
            )
            for heading, answers in sheet.answers.items():
                store_answers(connection, campaign.code, heading, answers)
            report = _report(connection, campaign, str(path), sheet, before)
        intake.finish(report)
        if report.import_id and sheet.choice and sheet.choice in reading.choices:
            remember_choices(target.warehouse, report.import_id, [sheet.choice])
    return Loaded(report, sheet)


def preview_applicants(
    workspace: Workspace, name: str, path: Path, reading: Reading, replace: bool
) -> Understood:
    """What loading the sheet would do, with its columns and first rows. Nothing is stored."""
    try:
        report = load_applicants(workspace, name, path, reading, replace, dry_run=True).report
    except EXPLAINED_ERRORS as error:
        report = ImportReport(str(path), error=cast(Note, error.note))
    understood = Understood(path, reading, reports=[report])
    with suppress(InputError):
        sheet = glimpse(path, _matcher(FormProposer, workspace, reading), reading.encoding)
        understood.tables.append(Table.of(sheet, [field.name for field in FIELDS], bool(report.error)))
    return understood


def read_sheet(
    workspace: Workspace, path: Path, reading: Reading, headings: Sequence[str] = ()
) -> ApplicantSheet:
    return read_applicants(path, _matcher(FormMatcher, workspace, reading), reading.encoding, headings)


def _matcher(kind: type[Matching], workspace: Workspace, reading: Reading) -> Matching:
    choices = [*reading.choices, *remembered_choices(workspace.warehouse, KIND)]
    return kind(reading.columns, added_headings(), choices, reading.is_headerless)


def read_asked(connection: sa.Connection, code: str) -> dict[str, Asked]:
    """By blog id. A later sheet's fee replaces an earlier one's, and a blank erases nothing."""
    replacing = sa.select(sa.func.max(_row.sheet)).where(_row.code == code, _row.replaces)
    first_sheet = connection.scalar(replacing)
    query = sa.select(*_row["sheet", "blog_id", "row_number", "fee", "tax", "is_fee_unclear"])
    query = query.where(_row.code == code, _row.problem.is_(None)).order_by(_row.sheet, _row.row_number)
    said: dict[str, tuple[Money | None, bool]] = {}
    rows: dict[str, int] = {}
    for sheet, blog_id, row_number, fee, tax, is_unclear in connection.execute(query):
        if fee is not None or is_unclear:
            said[blog_id] = None if is_unclear else Money(fee, tax), bool(is_unclear)
        if first_sheet is None or sheet >= first_sheet:
            rows[blog_id] = row_number
    return {blog_id: Asked(number, *said.get(blog_id, (None, False))) for blog_id, number in rows.items()}


def without_forgotten(connection: sa.Connection, applications: list[Application]) -> list[Application]:
    forgotten = read_forgotten(connection)
    return [
        Application(each.row_number, problem="forgotten") if each.blog_id in forgotten else each
        for each in applications
    ]


def _report(
    connection: sa.Connection, campaign: Campaign, file: str, sheet: ApplicantSheet, before: dict[str, Asked]
) -> ImportReport:
    after = read_asked(connection, campaign.code)
    listed = {each.blog_id for each in sheet.applications if each.blog_id and not each.problem}
    repriced = {blog_id for blog_id in listed & before.keys() if before[blog_id][1:] != after[blog_id][1:]}
    report = ImportReport(file, read=len(sheet.applications), notes=[*sheet.notes, *sheet.unread])
    report.added, report.updated = len(listed - before.keys()), len(repriced)
    report.unchanged, report.rejected = len(listed) - report.added - report.updated, report.read - len(listed)
    for each in [each for each in sheet.applications if each.problem][:SHOWN_REJECTIONS]:
        reason = Note(f"campaigns.state.{each.problem}", first_row=each.first_row)
        report.rejections.append(Rejection(each.row_number, reason, sheet.worksheet))
    if gone := before.keys() - after.keys():
        report.notes.append(Note("campaigns.applicants.taken_out", count=len(gone)))
    if kept := after.keys() - listed:
        report.notes.append(Note("campaigns.applicants.kept", count=len(kept)))
    if unclear := [each.row_number for each in sheet.applications if each.is_fee_unclear]:
        report.notes.append(Note("campaigns.applicants.unclear_fees", rows=unclear[:20]))
    if alike := [each.row_number for each in sheet.applications if each.shared_rows]:
        report.notes.append(Note("campaigns.applicants.shared_contacts", rows=alike[:20]))
    if fixed := repriced & {each.blog_id for each in campaign.members(connection, "hired", "reserve")}:
        report.notes.append(Note("campaigns.applicants.frozen_fees", blog_ids=sorted(fixed)[:20]))
    return report
