"""The practice site changes its layout field by field, blocks, stalls and recovers, night after night."""

import random
import re

import pytest

from ipsomun.analysis.new_texts import analyse
from ipsomun.demo.site import practice_site
from ipsomun.demo.site.practice import CAPTCHA
from ipsomun.demo.site.server import Response
from ipsomun.operations import notices
from ipsomun.operations.nightly import finish_night
from ipsomun.operations.status import status_rows
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.ranking.publish import publish_rankings
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts, fact_visitors
from tests.collecting.blogs.rig import POST_PAGE, PRODUCT, Rig
from tests.collecting.blogs.test_bad_nights import without_paragraphs

pytestmark = pytest.mark.trial

NIGHTS_OF_A_FAULT, NIGHTS_TO_RECOVER = 2, 2
PROFILE = r"api/blogs/[\w-]+$"


def renaming(pattern, *names):
    return {"pattern": pattern, "rewrite": lambda text: re.sub("|".join(names), "renamed", text)}


FAULTS = {
    "paragraphs": {"pattern": POST_PAGE, "rewrite": without_paragraphs},
    "the post's frame": renaming(POST_PAGE, "se-main-container", "se_component_wrap", "viewTypeSelector"),
    "titles": renaming(POST_PAGE, "og:title", "se-title-text", "se_title", "tit_h3"),
    "dates": renaming(POST_PAGE, "addDate", "blog_date", "se_date"),
    "likes in searches": renaming("api/search", "sympathyCount"),
    "neighbours": renaming(PROFILE, "subscriberCount"),
    "counters": renaming("NVisitor", "visitorcnt"),
    "counters of zeros": {"pattern": "NVisitor", "rewrite": lambda text: re.sub(r'cnt="\d+', 'cnt="0', text)},
    "comments": renaming("commentBox", "commentList"),
    "posts missing": {"pattern": POST_PAGE, "response": Response("", 404)},
    "403": {"pattern": "", "response": Response("", 403)},
    "503": {"pattern": "", "response": Response("", 503)},
    "captcha": {"pattern": "", "response": CAPTCHA},
    "stall": {"pattern": "api/search", "delay_seconds": 6},
}


def held(rig):
    """Each fact's key and field that has a value."""
    return {
        (table.name, *(row[key.name] for key in table.primary_key), name)
        for table in (fact_posts, fact_bloggers, fact_comments, fact_visitors)
        for row in rig.rows(table)
        for name, value in row.items()
        if value and name != "older_fields" and (name != "state" or value == "live")
    }


def test_sixty_nights(monkeypatch):
    plan = [None] * 4
    for fault in random.Random(7).sample(list(FAULTS), len(FAULTS)):
        plan += [fault] * NIGHTS_OF_A_FAULT + [None] * NIGHTS_TO_RECOVER
    assert len(plan) == 60
    sent = []
    monkeypatch.setattr(notices, "send_notice", lambda _settings, *notice: sent.append(notice) or True)
    with practice_site(bloggers=25) as site:
        for name, value in site.environment.items():
            monkeypatch.setenv(name, value)
        rig = Rig(site).watch().set(retries=0, timeout_seconds=5, search_routes=["mobile"])
        values, top = set(), set()
        for night, (yesterday, fault) in enumerate(zip([None, *plan], plan, strict=False)):
            site.advance_day()
            for _ in range(3):
                site.add_post(site.add_blogger(posts=2).blog_id, product=PRODUCT)
            site.faults.clear()
            if fault:
                site.add_fault(**FAULTS[fault])
            sent.clear()
            rig.night()
            analyse(rig.workspace)
            publish_rankings(rig.workspace, None)
            finish_night(rig.workspace)

            when = f"night {night}: {yesterday}, then {fault}"
            values, values_before = held(rig), values
            assert values >= values_before, when
            top, top_before = {row["blog_id"] for row in ranking_rows(rig.workspace, PRODUCT, top=10)}, top
            assert len(top) == 10, when
            assert not fault or len(top & top_before) >= 7, when
            alarms = [row.item for row in status_rows(rig.workspace) if row.is_alarm]
            assert bool(alarms) == bool(fault), (when, alarms)
            assert len(alarms) <= 1, (when, alarms)
            ended = [subject["code"] == "operations.notice.ended" for subject, _ in sent]
            assert ended == ([] if fault == yesterday else [not fault]), (when, sent)
