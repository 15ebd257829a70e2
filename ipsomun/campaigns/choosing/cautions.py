"""What stands against an applicant beside their score: their past, a cool-off, the campaign's rules."""

from collections.abc import Sequence
from datetime import date, timedelta

import sqlalchemy as sa

from ipsomun.campaigns.choosing.columns import stored_answers, stored_shares
from ipsomun.campaigns.choosing.unanswered import read_unanswered
from ipsomun.campaigns.memory.past import read_pasts
from ipsomun.campaigns.notes import as_message, rule_note
from ipsomun.campaigns.rows import Cautions, StoredApplicant, Vetting
from ipsomun.campaigns.store import Campaign
from scoring.campaigns.brief import Brief
from scoring.notes import Note


def parts_for_rules(brief: Brief) -> list[str]:
    """The parts of a vetting that its rules depend on."""
    has_band = any(rule.column is None for rule in brief.rules)
    return ["size_band"] * has_band + ["rivals"] * bool(brief.cool_off_days)


def read_cautions(
    connection: sa.Connection, campaign: Campaign, applicants: Sequence[StoredApplicant]
) -> list[Cautions]:
    """One for each applicant."""
    brief, shares = campaign.brief, stored_shares(connection, campaign.code)
    pasts = read_pasts(connection, [row["blog_id"] for row in applicants], but_for=campaign)
    columns = {rule.column for rule in brief.rules if rule.column}
    answers = {column: stored_answers(connection, campaign.code, column) for column in columns}
    names, found = [rule_note(rule) for rule in brief.rules], []
    unanswered = read_unanswered(connection, campaign)
    for row in applicants:
        blog_id, vetting = row["blog_id"], row["vetting"] or {}
        past, met = pasts.get(blog_id), []
        holds = [note for note in (past and past.objection, _cool_off(brief, vetting)) if note]
        flags = [as_message(note) for note in holds]
        if blog_id in unanswered:
            flags.append(Note("campaigns.note.unanswered"))
        for kind, rows in shares.get(blog_id, {}).items():
            flags.append(Note(f"campaigns.note.shared_{kind}", rows=rows))
        for number, rule in enumerate(brief.rules):
            answer = answers[rule.column].get(blog_id) if rule.column else vetting.get("size_band")
            if is_met := rule.is_met_by(answer):
                met.append(number)
            if rule.kind == ("except" if is_met else "only"):
                holds.append(Note("filtered" if answer else "filter_unknown", rule=names[number]))
        hold = dict(holds[0]) if holds else None
        found.append(Cautions(past=past.summary if past else [], cautions=flags, hold=hold, rules_met=met))
    return found


def _cool_off(brief: Brief, vetting: Vetting) -> Note | None:
    if not (brief.cool_off_days and brief.competitors and vetting):
        return None
    rivals = vetting.get("rivals")
    if not rivals or not set(brief.competitors) <= rivals.keys():
        return Note("cool_off_unchecked")
    posts = [(*post, name) for name in brief.competitors if (post := rivals[name])]
    if not posts:
        return None
    day, log_no, name = max(posts)
    until = date.fromisoformat(day) + timedelta(brief.cool_off_days)
    if until <= brief.starts_on:
        return None
    return Note("cool_off", name=name, day=day, until=until.isoformat(), log_nos=[log_no])
