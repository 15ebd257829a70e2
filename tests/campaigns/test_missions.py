from dataclasses import replace
from datetime import date

import pytest

from crawlers.records.outcome import find_tag, tracking_tag
from ipsomun.campaigns.letters import Letters
from ipsomun.campaigns.notes import finding_note
from scoring.campaigns.brief import Brief
from scoring.campaigns.links import tracking_link
from scoring.campaigns.mission import Post, check_post, find_post, state_of
from tests.refusals import assert_korean, korean_page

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
    for finding in findings:
        assert_korean(korean_page(finding_note(finding, changes.get("disclosure_code"))))
    request = Letters(BRIEF, "알파", "https://example.com", has_fee=False).correction_request(findings, None)
    assert bool(request) == (state == "needs_fix")
    assert not request or f"\n{len(codes)}. " in request


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("연애 경험", []),
        ("Belgium", []),
        ("애경은 달라요", ["애경"]),
        ("LG전자와 깨끗한나라의 것", ["LG", "깨끗한 나라"]),
    ],
)
def test_a_competitor_is_found_with_a_particle_or_other_spacing_but_not_across_words(text, named):
    brief = BRIEF.model_copy(update={"competitors": ["애경", "LG", "깨끗한 나라"]})
    findings = check_post(replace(GOOD, text=GOOD.text + text), brief, TAG)
    assert [word for finding in findings for word in finding["words"]] == named


def test_a_keyword_counts_with_a_particle_or_other_spacing():
    text = "캡슐세제를 샀고, 캡슐 세제가 왔고, 캡슐  세제는 좋고, 캡 슐 세제도, 캡슐세제의 향도 좋다."
    assert check_post(replace(GOOD, text=text), BRIEF, TAG) == []


def test_the_post_with_the_link_wins_and_old_or_passing_mentions_do_not_count():
    unlinked = replace(GOOD, log_no="1", tags=frozenset())
    old, passing = (
        replace(unlinked, posted_on=date(2025, 2, 28)),
        replace(unlinked, title="일상", text="캡슐 세제"),
    )
    assert find_post([old, passing], TAG, ["캡슐 세제"], BRIEF) is None
    assert find_post([old, unlinked], TAG, ["캡슐 세제"], BRIEF) is unlinked
    assert find_post([unlinked, GOOD], TAG, ["캡슐 세제"], BRIEF) is GOOD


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
