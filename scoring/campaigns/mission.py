"""Finding a blogger's post for a campaign, and checking it against the brief."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from scoring.campaigns.brief import Brief
from scoring.campaigns.disclosures import hides_fee
from scoring.campaigns.links import SHORTENERS, host_of
from scoring.notes import Note
from scoring.sponsorship.evidence import PAID
from scoring.sponsorship.findings import FINDINGS
from scoring.text.normalise import readable, squeezed
from scoring.text.phrases import find_claims, find_names, find_phrases

# A single mention in the body may be in passing.
FEWEST_MENTIONS = 3
DOUBTS = (
    *("doubtful_disclosure", "disclosure_unread", "disclosure_unjudged", "shortened_link"),
    *("unknown_link", "unknown_photos", "unknown_videos", "unknown_map", "unknown_hashtags"),
)
REMARKS = ("posted_late",)
_ADDRESS = re.compile(r"https?://[\w./-]+", re.ASCII)
_HASHTAG = re.compile(r"#([^\s#,]+)")


@dataclass(frozen=True)
class Post:
    log_no: str
    title: str
    text: str
    posted_on: date | None
    photos: int | None = 0
    """None, here and below, is unknown."""
    videos: int | None = 0
    maps: int | None = 0
    links: Sequence[str] | None = ()
    tags: frozenset[str] = frozenset()
    """The tracking tags in its links and text."""
    hashtags: Sequence[str] | None = ()
    """Those in its tag box."""
    sponsorship: str = "unknown"
    disclosure_code: str | None = None
    disclosure_evidence: Note | None = None
    claims_own_purchase: bool = False
    is_start_unseen: bool = False
    """An image that could hold a disclosure was not fetched."""


def find_post(posts: Iterable[Post], tag: str, names: Sequence[str], brief: Brief) -> Post | None:
    """The post with the blogger's own link; else the one since the start most plainly on the product."""
    ranked = []
    for post in posts:
        in_title, in_body = bool(find_phrases(names, post.title)), len(find_phrases(names, post.text))
        is_new = post.posted_on is not None and post.posted_on >= brief.starts_on
        is_on_product = is_new and (in_title or in_body >= FEWEST_MENTIONS)
        if tag in post.tags or (is_on_product and not _is_anothers(post, tag, brief)):
            ranked.append(((tag in post.tags, in_title, in_body, -int(post.log_no)), post))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _is_anothers(post: Post, tag: str, brief: Brief) -> bool:
    """It has another campaign's link, or its title names a competitor and nothing in it names our brand."""
    if post.tags:
        return tag.partition("_")[0] not in {other.partition("_")[0] for other in post.tags}
    names_us = brief.brand and find_phrases([brief.brand], f"{post.title}\n{post.text}")
    return not names_us and bool(find_names(brief.competitors, post.title))


def shortened_links(post: Post) -> list[str]:
    addresses = dict.fromkeys([*(post.links or ()), *_ADDRESS.findall(post.text)])
    return [link for link in addresses if host_of(link) in SHORTENERS]


def check_post(
    post: Post,
    brief: Brief,
    tag: str | None,
    is_disclosure_adequate: bool | None = None,
    is_short_link_right: bool | None = None,
    *,
    has_fee: bool = False,
) -> list[Note]:
    """What is amiss. `tag` is None where no link was issued. A person's ruling replaces our finding."""
    findings = _disclosure_findings(post, is_disclosure_adequate, has_fee)
    findings += _link_findings(post, brief, tag, is_short_link_right)
    words = brief.target_words
    amounts = (
        ("few_photos", post.photos, brief.min_photos),
        ("few_characters", len("".join(readable(post.text).split())), brief.min_characters),
        ("few_videos", post.videos, brief.min_videos),
        ("no_map", post.maps, int(brief.needs_map)),
        ("title_keyword", len(find_phrases(words, post.title)), brief.title_keywords),
        ("body_keyword", len(find_phrases(words, post.text)), brief.body_keywords),
    )
    for code, found, wanted in amounts:
        if found is None:
            findings += [Note(f"unknown_{code.partition('_')[2]}", wanted=wanted)] if wanted else []
        elif found < wanted:
            named = {"words": words} if code.endswith("keyword") else {}
            findings.append(Note(code, found=found, wanted=wanted, **named))
    findings += _hashtag_findings(post, brief.guide.hashtags)
    for code, find, unwanted in (
        ("names_competitor", find_names, brief.competitors),
        ("banned_word", find_phrases, brief.banned_words),
        ("banned_claim", find_claims, brief.guide.banned_claims),
    ):
        if used := sorted(set(find(unwanted, f"{post.title}\n{post.text}"))):
            findings.append(Note(code, words=used))
    if brief.deadline and post.posted_on and post.posted_on > brief.deadline:
        findings.append(Note("posted_late", days=(post.posted_on - brief.deadline).days))
    return findings


def state_of(findings: Iterable[Note]) -> str:
    codes = {finding["code"] for finding in findings}.difference(REMARKS)
    return "needs_fix" if codes.difference(DOUBTS) else "needs_review" if codes else "live"


def disclosure_finding(disclosure_code: str) -> str:
    findings = {"inadequate": "bad_disclosure", "unclear": "doubtful_disclosure"}
    return findings.get(FINDINGS[disclosure_code], "disclosure_fine")


def _disclosure_findings(post: Post, is_adequate: bool | None, has_fee: bool) -> list[Note]:
    if is_adequate is not None:
        return [] if is_adequate else [Note("disclosure_refused")]
    if post.disclosure_code:
        code = disclosure_finding(post.disclosure_code)
    elif post.sponsorship in PAID:
        # Only a person's correction says so, and they may have seen a disclosure that we missed.
        code = "disclosure_unjudged"
    else:
        is_unread = post.sponsorship == "unknown" or post.is_start_unseen
        code = "disclosure_unread" if is_unread else "no_disclosure"
    if has_fee and code in ("disclosure_fine", "doubtful_disclosure") and hides_fee(post.title, post.text):
        code = "fee_undisclosed"
    findings = [] if code == "disclosure_fine" else [Note(code)]
    if post.sponsorship == "self_paid" or post.claims_own_purchase:
        findings.append(Note("claims_self_paid"))
    return findings


def _hashtag_findings(post: Post, wanted: Sequence[str]) -> list[Note]:
    written = _HASHTAG.findall(post.text)
    used = {squeezed(tag).strip("#.!") for tag in (*(post.hashtags or ()), *written)}
    if not (missing := [f"#{tag}" for tag in wanted if squeezed(tag).strip(".!") not in used]):
        return []
    return [Note("unknown_hashtags" if post.hashtags is None else "missing_hashtags", words=missing)]


def _link_findings(post: Post, brief: Brief, tag: str | None, is_short_right: bool | None) -> list[Note]:
    if tag is None or tag in post.tags:
        code = tag and tag.partition("_")[0]
        return (
            [Note("wrong_link")]
            if any(other != tag and other.startswith(f"{code}_") for other in post.tags)
            else []
        )
    if post.tags:
        return [Note("wrong_link")]
    if not brief.needs_link:
        return []
    if not (shortened := shortened_links(post)):
        return [Note("unknown_link" if post.links is None else "no_link")]
    if is_short_right is None:
        return [Note("shortened_link", words=shortened[:3])]
    return [] if is_short_right else [Note("wrong_link")]
