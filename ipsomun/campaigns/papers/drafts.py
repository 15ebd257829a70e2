"""Checking a draft before it is posted, by the rules for a published post. Nothing is stored."""

import re
from typing import NamedTuple

from ipsomun.campaigns.notes import finding_note
from ipsomun.campaigns.papers.guides import letters_to
from ipsomun.campaigns.posts.reading import tracking_tags
from ipsomun.campaigns.store import find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.campaigns.mission import DOUBTS, REMARKS, Post, check_post
from scoring.notes import Note
from scoring.sponsorship import verdict
from scoring.text.normalise import readable

LONGEST_DRAFT = 50_000
_LINK = re.compile(r"https?://\S+")


class DraftCheck(NamedTuple):
    faults: list[Note]
    by_eye: list[Note]
    """What a text cannot show."""
    request: str | None
    """To paste to the blogger, where there are faults."""

    @property
    def verdict(self) -> Note:
        return (
            Note("papers.draft.faulty", count=len(self.faults)) if self.faults else Note("papers.draft.fine")
        )


def check_draft(
    workspace: Workspace, name: str, title: str, text: str, blogger: str | None = None
) -> DraftCheck:
    """With no title, the first line is taken as one. The link is checked only for a named blogger."""
    if len(title) + len(text) > LONGEST_DRAFT:
        raise UserError("papers.draft.too_long", most=LONGEST_DRAFT)
    text = "\n".join(text.strip().splitlines())
    if not title.strip():
        title, _, text = text.partition("\n")
    if not readable(text).strip():
        raise UserError("papers.draft.empty")
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        member = campaign.hired(connection, blogger) if blogger else None
        letters = letters_to(connection, campaign, member)
        writers = [member] if member else campaign.members(connection, "hired")
    has_fee = bool(writers) and all(each.fee for each in writers)
    brief, post = campaign.brief, _as_post(title.strip(), text.strip())
    tag = campaign.tag(member.blog_id) if member and letters.link else None
    findings = [each for each in check_post(post, brief, tag, has_fee=has_fee) if each["code"] not in REMARKS]
    faults = [each for each in findings if each["code"] not in DOUBTS]
    by_eye = [finding_note(each, post.disclosure_code) for each in findings if each not in faults]
    if brief.guide.required_shots:
        by_eye.append(Note("papers.draft.shots", shots=brief.guide.required_shots))
    if brief.shop_url and brief.needs_link and not member:
        by_eye.append(Note("papers.draft.whose_link"))
    return DraftCheck(
        [finding_note(each, post.disclosure_code) for each in faults],
        by_eye,
        letters.correction_request(faults, None),
    )


def _as_post(title: str, text: str) -> Post:
    today, links = now().date(), _LINK.findall(text)
    judged = verdict.judge(verdict.Post(text, title, today, images=[]))
    return Post(
        log_no="",
        title=title,
        text=text,
        posted_on=today,
        photos=None,
        videos=None,
        maps=None,
        links=links,
        tags=tracking_tags(text, links),
        hashtags=None,
        sponsorship=judged.sponsorship,
        disclosure_code=judged.disclosure_code,
        disclosure_evidence=judged.evidence,
    )
