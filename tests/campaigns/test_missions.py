from dataclasses import replace
from datetime import date
from string import Formatter

import pytest

from crawlers.records.outcome import find_tag, tracking_tag
from scoring.campaigns.brief import Brief
from scoring.campaigns.links import tracking_link
from scoring.campaigns.messages import correction_request
from scoring.campaigns.mission import Post, check_post, find_post, mentions, state_of
from scoring.campaigns.wording import say, sentences

TAG, START = "ips00abc_al_pha", date(2025, 3, 1)
BRIEF = Brief(
    product="캡슐 세제",
    budget=0,
    places=1,
    starts_on=START,
    deadline=date(2025, 3, 10),
    competitors=["LG"],
    banned_words=["최저가"],
    min_characters=20,
    needs_map=True,
    min_videos=1,
)
GOOD = Post(
    "2",
    "캡슐세제 후기",
    "캡슐 세제 좋아요. " * 5,
    START,
    15,
    1,
    1,
    tags=frozenset([TAG]),
    sponsorship="sponsored",
    disclosure_code="at_start",
)


@pytest.mark.parametrize(
    ("changes", "codes", "state"),
    [
        ({}, [], "live"),
        ({"posted_on": date(2025, 3, 12)}, ["posted_late"], "live"),
        ({"photos": 14, "videos": 0, "maps": 0}, ["few_photos", "few_videos", "no_map"], "needs_fix"),
        (
            {"title": "후기", "text": "캡슐 세제"},
            ["few_characters", "title_keyword", "body_keyword"],
            "needs_fix",
        ),
        ({"text": GOOD.text + "lg보다 최저가"}, ["names_competitor", "banned_word"], "needs_fix"),
        ({"tags": frozenset()}, ["no_link"], "needs_fix"),
        ({"tags": frozenset(["ips00abc_beta"])}, ["wrong_link"], "needs_fix"),
        ({"tags": frozenset(), "links": ["https://naver.me/x"]}, ["shortened_link"], "needs_review"),
        ({"disclosure_code": "vague"}, ["bad_disclosure"], "needs_fix"),
        ({"disclosure_code": "late_in_title"}, ["doubtful_disclosure"], "needs_review"),
        ({"disclosure_code": None, "sponsorship": "unknown"}, ["disclosure_unread"], "needs_review"),
        (
            {"disclosure_code": None, "sponsorship": "self_paid"},
            ["no_disclosure", "claims_self_paid"],
            "needs_fix",
        ),
    ],
)
def test_a_post_is_held_to_the_brief(changes, codes, state):
    findings = check_post(replace(GOOD, **changes), BRIEF, TAG)
    assert ([finding["code"] for finding in findings], state_of(findings)) == (codes, state)
    assert all(say(finding, language) for finding in findings for language in ("en", "ko"))
    request = correction_request(
        BRIEF, "알파", findings, post_url=None, link="https://example.com", is_paid=False
    )
    assert bool(request) == (state == "needs_fix")
    assert not request or f"\n{len(codes)}. " in request


def test_a_latin_name_is_not_found_inside_a_word():
    assert mentions(["LG", "캡슐 세제"], "Belgium 캡슐세제와 LG전자") == ["캡슐 세제", "LG"]


def test_the_post_with_the_link_wins_and_old_or_passing_mentions_do_not_count():
    unlinked = replace(GOOD, log_no="1", tags=frozenset())
    old, passing = (
        replace(unlinked, posted_on=date(2025, 2, 28)),
        replace(unlinked, title="일상", text="캡슐 세제"),
    )
    assert find_post([old, passing], TAG, ["캡슐 세제"], START) is None
    assert find_post([old, unlinked], TAG, ["캡슐 세제"], START) is unlinked
    assert find_post([unlinked, GOOD], TAG, ["캡슐 세제"], START) is GOOD


@pytest.mark.parametrize(
    ("shop", "link"),
    [
        (
            "https://m.smartstore.naver.com/shop/products/1?NaPm=ct%3D1&nt_source=old",
            f"https://m.smartstore.naver.com/shop/products/1?nt_source=naver.blog&nt_medium=ips00abc&nt_detail={TAG}",
        ),
        (
            "https://example.com/p?no=7&utm_source=old#top",
            "https://example.com/p?no=7&utm_source=naver_blog&utm_medium=influencer&utm_campaign=ips00abc"
            f"&utm_content={TAG}#top",
        ),
    ],
)
def test_a_link_speaks_its_shops_language_and_names_its_blogger(shop, link):
    assert tracking_link(shop, "ips00abc", tracking_tag("ips00abc", "al_pha")) == link
    assert find_tag(link) == ("ips00abc", "al_pha")


def test_both_languages_take_the_same_figures():
    for code, pair in sentences().items():
        english, korean = ({field for _, field, _, _ in Formatter().parse(text) if field} for text in pair)
        assert english - {"english"} == korean - {"korean"}, code
