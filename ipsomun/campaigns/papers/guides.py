"""The guide that bloggers write by. It is for them, so it is always in Korean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import ValidationError

from ipsomun.campaigns.letters import Letters, require_adequate_disclosure, say
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.messages.validation import broken_rule
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import Brief, Guide
from scoring.campaigns.standing import Standing
from scoring.notes import Note
from scoring.text.normalise import readable

PARTS = (*Guide.model_fields, "disclosure")
_BULLET = re.compile(r"^(?:[-*•·]|\d{1,2}[.)])\s+")
# A comma between digits is part of a number, as in 1,000명이 선택.
_SEPARATORS = {"hashtags": r"[#,\s]", "banned_claims": r"\n|(?<!\d),|,(?!\d)"}


class Section(NamedTuple):
    heading: str
    points: Sequence[str]


@dataclass(frozen=True)
class WrittenGuide:
    title: str
    reader: str | None
    sections: list[Section]

    @property
    def text(self) -> str:
        """To paste into a chat."""
        parts = [
            "\n".join([f"■ {name}", *(f"- {each}" for each in points)]) for name, points in self.sections
        ]
        return "\n\n".join(["\n".join(filter(None, (self.title, self.reader))), *parts])


def edit_guide(workspace: Workspace, name: str, **typed: str | None) -> None:
    """Each of `PARTS` as it was typed, a point a line. None leaves a part, and an empty text clears it."""
    given = {part: _points(part, text) for part, text in typed.items() if text is not None}
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        values = campaign.brief.model_dump()
        if "disclosure" in given:
            values["disclosure"] = " ".join(given.pop("disclosure")) or None
        values["guide"] |= given
        try:
            brief = Brief(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            field = Note(f"papers.guide.part.{next(step for step in problem['loc'] if step in PARTS)}")
            raise UserError("campaigns.brief.bad_field", field=field, cause=broken_rule(problem)) from None
        require_adequate_disclosure(brief, campaign.brief.disclosure)
        connection.execute(
            campaigns.update().filter_by(code=campaign.code).values(brief=brief.model_dump(mode="json"))
        )


def typed_guide(brief: Brief) -> dict[str, str]:
    """What `edit_guide` would read back unchanged."""
    typed = {part: "\n".join(points) for part, points in brief.guide}
    return typed | {"hashtags": brief.guide.tag_line, "disclosure": brief.disclosure or ""}


def written_guide(workspace: Workspace, name: str, blogger: str | None = None) -> WrittenGuide:
    """For everyone, or for one hired blogger, with their own link, coupon and disclosure sentence."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        member = campaign.hired(connection, blogger) if blogger else None
        letters = letters_to(connection, campaign, member)
    brief, guide = campaign.brief, campaign.brief.guide
    own = (
        letters.link and say("campaigns.ask.no_link", link=letters.link),
        letters.coupon and say("campaigns.letter.coupon", coupon=letters.coupon),
        not member and brief.shop_url and brief.needs_link and say("papers.guide.own_link"),
    )
    rivals = [say("papers.guide.rivals", names=brief.competitors)] if brief.competitors else []
    sections = {
        "disclosure": [*_disclosure(letters, is_for_one=bool(member)), say("papers.guide.virtual_person")],
        "selling_points": guide.selling_points,
        "required_shots": guide.required_shots,
        "mission": [*letters.mission(), *(str(point) for point in own if point)],
        "hashtags": [guide.tag_line] if guide.hashtags else [],
        "banned_claims": [*guide.banned_claims, *brief.banned_words, *rivals],
        "reuse_rights": guide.reuse_rights,
    }
    return WrittenGuide(
        say("papers.guide.title", product=brief.product),
        say("papers.guide.reader", name=letters.name) if member else None,
        [Section(say(f"papers.guide.part.{part}"), points) for part, points in sections.items() if points],
    )


def letters_to(connection: sa.Connection, campaign: Campaign, member: Standing | None) -> Letters:
    if not member:
        has_fee = any(each.fee for each in campaign.members(connection, "hired"))
        return Letters(campaign.brief, say("papers.guide.anyone"), None, has_fee)
    blog = rows_by_key(connection, fact_bloggers, [(member.blog_id,)]).get((member.blog_id,), {})
    name = blog.get("nickname") or member.blog_id
    return Letters(campaign.brief, name, campaign.link(member), member.fee > 0, member.coupon)


def _disclosure(letters: Letters, *, is_for_one: bool) -> list[str]:
    """Whoever reads the common guide may or may not have a fee, and the sentence must say which."""
    paid, free = (Letters(letters.brief, "", None, has_fee).disclosure() for has_fee in (True, False))
    if is_for_one or paid == free:
        return [say("campaigns.ask.disclosure", sentence=letters.disclosure())]
    return [say("campaigns.ask.disclosure", sentence=say("papers.guide.either", paid=paid, free=free))]


def _points(part: str, text: str) -> list[str]:
    lines = re.split(_SEPARATORS.get(part, "\n"), text)
    return list(dict.fromkeys(filter(None, (_BULLET.sub("", readable(line).strip()) for line in lines))))
