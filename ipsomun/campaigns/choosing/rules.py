"""Setting a campaign's filters and quotas."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.personal import is_personal_cell, is_personal_header
from crawlers.values import parse_count
from ipsomun.campaigns.choosing.applicants import stored_applicants
from ipsomun.campaigns.choosing.columns import store_answers, stored_answers
from ipsomun.campaigns.choosing.sheets import read_asked, read_sheet
from ipsomun.campaigns.notes import rule_note
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.collecting.preview.understanding import Reading
from ipsomun.errors import UserError
from ipsomun.messages.wording import LANGUAGES, Wording
from ipsomun.warehouse.tables.campaigns import campaigns, fact_answers
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import MOST_PLACES, MOST_RULES
from scoring.campaigns.rules import Kind, Rule, is_range, matches, split_values
from scoring.influencers.settings import SIZE_BANDS
from scoring.notes import Note
from scoring.text.normalise import content_key, readable, squeezed

LONGEST_TEXT = 200
SHOWN_ANSWERS = 12


class RuleLine(TypedDict):
    rule_id: str
    rule: Note
    matching: int
    unanswered: int


def add_rule(
    workspace: Workspace,
    name: str,
    kind: Kind,
    values: str,
    column: str = "",
    count: str = "",
    sheet: Path | None = None,
    reading: Reading | None = None,
) -> None:
    """Without `column`, it is on the size band. A column that was not stored is read from `sheet`."""
    column, wanted = " ".join(readable(column).split()), split_values(readable(values))
    if not wanted or max(len(values), len(column)) > LONGEST_TEXT:
        raise UserError("campaigns.rules.bad_values", most=LONGEST_TEXT)
    if is_personal_header(column) or any(map(is_personal_cell, wanted)):
        raise InputError("files.applicants.personal_column", heading=column)
    read = read_sheet(workspace, sheet, reading or Reading(), [column]) if sheet and column else None
    if read and read.unread:
        raise UserError("common.sentences", notes=read.unread)
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        rules = campaign.brief.rules
        heading = next((r.column for r in rules if squeezed(r.column or "") == squeezed(column)), column)
        rule = Rule(
            kind=kind,
            column=heading or None,
            values=tuple(wanted if heading else map(_size_band, wanted)),
            count=_count(campaign, kind, count),
        )
        if heading and read:
            store_answers(connection, campaign.code, heading, read.answers[column])
        if heading and read_asked(connection, campaign.code):
            _require_answers(rule, stored_answers(connection, campaign.code, heading), bool(read))
        # Another count for the same people replaces the quota.
        others = [each for each in rules if each.model_copy(update={"count": rule.count}) != rule]
        if len(others) >= MOST_RULES:
            raise UserError("campaigns.rules.too_many", most=MOST_RULES)
        _save(connection, campaign, [*others, rule])


def remove_rule(workspace: Workspace, name: str, rule_id: str) -> bool:
    """Whether there was such a rule. A column that no rule names any more is erased."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        left = [rule for rule in campaign.brief.rules if _id_of(rule) != rule_id]
        _save(connection, campaign, left)
        unnamed = fact_answers.c.heading.not_in([rule.column for rule in left if rule.column])
        connection.execute(fact_answers.delete().filter_by(code=campaign.code).where(unnamed))
        return len(left) < len(campaign.brief.rules)


def rule_rows(workspace: Workspace, name: str) -> list[RuleLine]:
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        applicants = stored_applicants(connection, campaign, ["size_band"])
        bands = {row["blog_id"]: (row["vetting"] or {}).get("size_band") for row in applicants}
        lines = []
        for rule in campaign.brief.rules:
            known = stored_answers(connection, campaign.code, rule.column) if rule.column else bands
            answers = [known.get(blog_id) for blog_id in bands]
            matching, unanswered = sum(map(rule.is_met_by, answers)), answers.count(None)
            lines.append(
                RuleLine(rule_id=_id_of(rule), rule=rule_note(rule), matching=matching, unanswered=unanswered)
            )
        return lines


def _id_of(rule: Rule) -> str:
    return f"{content_key(rule.model_dump_json()) % 16**6:06x}"


def _save(connection: sa.Connection, campaign: Campaign, rules: Sequence[Rule]) -> None:
    brief = campaign.brief.model_copy(update={"rules": list(rules)}).model_dump(mode="json")
    connection.execute(campaigns.update().filter_by(code=campaign.code).values(brief=brief))


def _size_band(typed: str) -> str:
    names = {band: Note(f"ranking.name.{band}") for band in SIZE_BANDS}
    for band, note in names.items():
        if any(squeezed(typed) == squeezed(Wording(language)(note)) for language in LANGUAGES):
            return band
    raise UserError("campaigns.rules.no_band", value=typed, bands=list(names.values()))


def _count(campaign: Campaign, kind: Kind, typed: str) -> int | None:
    if kind in ("only", "except"):
        return None
    most = campaign.brief.places if kind == "at_least" else MOST_PLACES
    if (count := parse_count(typed)) is None or not 1 <= count <= most:
        raise UserError("campaigns.rules.bad_count", most=most)
    return count


def _require_answers(rule: Rule, answers: dict[str, str], has_sheet: bool) -> None:
    """A value that nobody gave is most likely mistyped."""
    if not answers:
        code = "campaigns.rules.no_answers" if has_sheet else "campaigns.rules.needs_sheet"
        raise UserError(code, heading=rule.column)
    given = Counter(answers.values())
    for value in rule.values:
        if not is_range(value) and not any(matches(value, answer) for answer in given):
            usual = [answer[:40] for answer, _ in given.most_common(SHOWN_ANSWERS)]
            raise UserError("campaigns.rules.no_value", value=value, heading=rule.column, answers=usual)
