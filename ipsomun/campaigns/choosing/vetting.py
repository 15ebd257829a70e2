"""Crawling and scoring a campaign's applicants now. No ranking is published."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import compress
from statistics import fmean
from typing import Any, cast

import sqlalchemy as sa

from crawlers.naver_blog import site
from crawlers.records.crawl import Outcome
from ipsomun.analysis.new_texts import analyse
from ipsomun.campaigns.choosing.applicants import applicant_ids, stored_applicants
from ipsomun.campaigns.rows import StoredApplicant, Vetting
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.collecting.crawl_blogs import crawl_bloggers
from ipsomun.consumers.brand_fit import brand_fit
from ipsomun.errors import UserError
from ipsomun.market.brands.names import is_linked_to
from ipsomun.market.brands.sponsors import sponsors_of
from ipsomun.market.brands.upkeep import update_brands
from ipsomun.market.positions.records import vetted_record
from ipsomun.messages.wording import Message
from ipsomun.models.versions import model_versions
from ipsomun.ranking.score_applicants import score_bloggers
from ipsomun.reports.tabular import plain
from ipsomun.warehouse.bulk import batched
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import (
    fact_bloggers,
    fact_posts,
    fact_texts,
    fact_visitors,
)
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.verdicts import is_paid, judged_posts
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import Brief
from scoring.notes import Note
from scoring.text.phrases import find_names, find_phrases

log = logging.getLogger(__name__)

POSTS_PER_APPLICANT = 15
APPLICANTS_PER_CRAWL = 100
FRESH_FOR = timedelta(hours=20)
TREND_DAYS, FEWEST_TREND_DAYS = 28, 4
_STATES = {Outcome.GONE: "missing", Outcome.HIDDEN: "private", Outcome.FINISHED: "no_posts"}
_UNREAD = (Outcome.BLOCKED, Outcome.DISALLOWED, Outcome.SIGN_IN_WANTED)
_COPIED = (
    *("nickname", "score_low", "score_high", "basis", "post_count", "daily_visitors", "size_band"),
    *("last_post_at", "posts_per_month", "sponsored_share", "real_comment_share", "evidence"),
)
_post = fact_posts.c


def vet_applicants(workspace: Workspace, name: str, *, crawl: bool = True) -> dict[str, int]:
    """Score every applicant, and count them by state. Without `crawl`, only what is stored speaks."""
    return score_applicants(workspace, name, crawl_applicants(workspace, name) if crawl else {})


def crawl_applicants(workspace: Workspace, name: str) -> dict[str, str]:
    """How reading each blog's list of posts ended. A blog vetted within the day is not read again."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        applicants = stored_applicants(connection, campaign)
    due = [row["blog_id"] for row in applicants if not _is_fresh(row)]
    outcomes: dict[str, str] = {}
    for batch in batched(due, APPLICANTS_PER_CRAWL):
        reports = crawl_bloggers(workspace, batch, max_posts=POSTS_PER_APPLICANT)
        outcomes |= dict.fromkeys(batch, Outcome.FAILED.value)
        outcomes |= {each.target: each.outcome.value for each in reports if each.source == site.POST_LISTS}
        unread = {each.target for each in reports if each.source == site.POSTS and each.outcome in _UNREAD}
        outcomes |= dict.fromkeys(unread, Outcome.FAILED.value)
        log.info(Note("campaigns.vetting.read", done=len(outcomes), count=len(due)))
        if any(each.outcome == Outcome.BLOCKED for each in reports):
            log.warning(Note("campaigns.vetting.blocked"))
            return dict.fromkeys(due, Outcome.BLOCKED.value) | outcomes
    return outcomes


def score_applicants(workspace: Workspace, name: str, outcomes: dict[str, str]) -> dict[str, int]:
    """Everyone is scored afresh, so that all scores are on one scale."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        applicants = stored_applicants(connection, campaign)
        blog_ids = [row["blog_id"] for row in applicants]
        has_posts = connection.scalar(sa.select(_post.blog_id).where(_post.blog_id.in_(blog_ids)).limit(1))
    if not applicants:
        raise UserError("campaigns.applicants.absent", name=campaign.name)
    vettings = _vettings(workspace, campaign, blog_ids) if has_posts else {}
    versions = {"method": workspace.settings.ranking.method, **model_versions(workspace)}
    states: Counter[str] = Counter()
    with workspace.warehouse.write() as connection:
        if find_campaign(connection, name).brief.product != campaign.brief.product:
            raise UserError("campaigns.vetting.product_changed")
        settled = {}
        for row in applicants:
            state, vetting = _settled(row, vettings.get(row["blog_id"]), outcomes.get(row["blog_id"]))
            settled[row["blog_id"]] = {"state": state, "vetting": vetting, "vetted_at": now()}
            states[state] += 1
        # Someone may have been forgotten meanwhile.
        still = applicant_ids(connection, campaign)
        campaign.note_on_applicants(connection, {key: settled[key] for key in settled.keys() & still})
        connection.execute(
            campaigns.update().filter_by(code=campaign.code, frozen_at=None).values(versions=versions)
        )
    return dict(states)


def _is_fresh(applicant: StoredApplicant) -> bool:
    vetting = applicant["vetting"] or {}
    is_whole = vetting and all(flag["code"] != "stored_data" for flag in vetting["flags"])
    return bool(is_whole and (vetting["collected_at"] or "") > (now() - FRESH_FOR).isoformat())


def _settled(
    applicant: StoredApplicant, vetting: Vetting | None, outcome: str | None
) -> tuple[str, Vetting | None]:
    if outcome is None:
        is_closed = applicant["state"] in ("missing", "private")
        return ("accepted", vetting) if vetting and not is_closed else (applicant["state"], None)
    if outcome in (Outcome.GONE, Outcome.HIDDEN) or not vetting:
        return _STATES.get(Outcome(outcome), "unreachable"), None
    if outcome != Outcome.FINISHED:
        vetting["flags"].append(Note("stored_data"))
    return "accepted", vetting


def _vettings(workspace: Workspace, campaign: Campaign, blog_ids: list[str]) -> dict[str, Vetting]:
    analyse(workspace)
    update_brands(workspace)
    log.info(Note("campaigns.vetting.scoring", count=len(blog_ids), product=campaign.brief.product))
    lines = plain(score_bloggers(workspace, campaign.brief.product, blog_ids))
    fits = _brand_fits(workspace, campaign.brief.brand, [line["blog_id"] for line in lines])
    bands = defaultdict(list)
    for line in lines:
        bands[line["size_band"]].append(line["pcr_score"])
    with workspace.warehouse.read() as connection:
        return {
            line["blog_id"]: _of_line(line, bands[line["size_band"]])
            | _of_blog(connection, line["blog_id"], campaign.brief)
            | {"brand_fit": fits.get(line["blog_id"])}
            for line in lines
        }


def _of_line(line: Mapping[str, Any], band_scores: list[float]) -> Vetting:
    # A person's ruling is applied on reading, so that taking it back needs no new vetting.
    bars = [note for note in line["bars"] if note["code"] != "banned"]
    below = sum(score < line["pcr_score"] for score in band_scores)
    is_comparable = line["size_band"] and len(band_scores) > 1
    reactions = {
        f"{kind}_reactions": None
        if (likes := line[f"{kind}_likes"]) is None
        else likes + (line[f"{kind}_comments"] or 0)
        for kind in ("organic", "sponsored")
    }
    return {
        **cast(Vetting, {name: line[name] for name in _COPIED} | reactions),
        "score": line["pcr_score"],
        "band_percentile": below / (len(band_scores) - 1) if is_comparable else None,
        "reasons": line["reason_notes"],
        "bars": bars,
        "warnings": [note for note in line["warnings"] if note["code"] != "allowed"],
    }


def _of_blog(connection: sa.Connection, blog_id: str, brief: Brief) -> Vetting:
    days = sa.select(fact_visitors.c.visitors).filter_by(blog_id=blog_id).order_by(fact_visitors.c.day.desc())
    blog = fact_bloggers.c
    collected = sa.select(sa.func.coalesce(blog.post_list_read_at, blog.observed_at)).filter_by(
        blog_id=blog_id
    )
    position, record = vetted_record(connection, blog_id)
    return {
        "visitor_trend": _trend(connection.scalars(days.limit(TREND_DAYS)).all()),
        "search_position": position,
        "search_record": [*record],
        "collected_at": plain(connection.scalar(collected)),
        "flags": _word_flags(connection, blog_id, brief)
        + list[Message](sponsors_of(connection, blog_id).notes()),
        "rivals": _paid_by_rivals(connection, blog_id, brief.competitors),
    }


def _paid_by_rivals(connection: sa.Connection, blog_id: str, names: list[str]) -> dict[str, list[str] | None]:
    latest: dict[str, list[str] | None] = dict.fromkeys(names)
    with_texts = judged_posts.outerjoin(fact_texts, _post.text_key == fact_texts.c.text_key)
    query = sa.select(
        _post.posted_at, _post.log_no, _post.title, fact_texts.c.text, *map(is_linked_to, names)
    ).select_from(with_texts)
    query = query.where(_post.blog_id == blog_id, _post.posted_at.is_not(None), is_paid)
    for posted_at, log_no, title, text, *is_linked in (
        connection.execute(query.order_by(_post.posted_at)) if names else ()
    ):
        for name in (*find_names(names, f"{title or ''}\n{text or ''}"), *compress(names, is_linked)):
            latest[name] = [posted_at.date().isoformat(), log_no]
    return latest


def _trend(newest_first: Sequence[int]) -> float | None:
    """The newer half of the readings against the older half."""
    half = len(newest_first) // 2
    if len(newest_first) < FEWEST_TREND_DAYS or not any(newest_first[half:]):
        return None
    return fmean(newest_first[:half]) / fmean(newest_first[half:]) - 1


def _word_flags(connection: sa.Connection, blog_id: str, brief: Brief) -> list[Message]:
    if not brief.competitors and not brief.banned_words:
        return []
    query = sa.select(_post.log_no, _post.title, fact_texts.c.text).where(_post.blog_id == blog_id)
    query = query.outerjoin_from(fact_posts, fact_texts, _post.text_key == fact_texts.c.text_key)
    posts = read_rows(connection, query.order_by(_post.log_no.desc()))
    flags: list[Message] = []
    for code, find, words in (
        ("competitor_posts", find_names, brief.competitors),
        ("banned_word_posts", find_phrases, brief.banned_words),
    ):
        found = {
            post["log_no"]: used
            for post in posts
            if (used := find(words, f"{post['title'] or ''}\n{post['text'] or ''}"))
        }
        if found:
            named = sorted({word for used in found.values() for word in used})
            flags.append(Note(code, count=len(found), words=named, log_nos=list(found)[:5]))
    return flags


def _brand_fits(workspace: Workspace, brand: str | None, blog_ids: list[str]) -> dict[str, float | None]:
    try:
        return brand_fit(workspace, brand, blog_ids) if brand else {}
    except UserError as error:
        log.info(Note("campaigns.vetting.no_brand_fit", cause=error.note))
        return {}
