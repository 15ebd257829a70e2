"""A post belongs to one campaign, and what could not be read is not held against its blogger."""

from datetime import datetime

import pytest

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Image, Post
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.posts.claims import give_post
from ipsomun.campaigns.posts.rulings import rule_on_link
from ipsomun.campaigns.progress import member_rows
from ipsomun.warehouse.records import store_records
from tests.refusals import english

DAY = datetime(2025, 3, 5, tzinfo=SEOUL)
DISCLOSED = "[광고] 이 글은 업체에서 제품과 원고료를 제공받아 작성했습니다.\n"
BRIEF = {"shop_url": "shop.example/1", "min_characters": 0, "body_keywords": 0}


@pytest.fixture
def post(workspace):
    seen = iter(range(6, 30))

    def store(log_no, **fields):
        usual = {"title": "칼림바 후기", "text": DISCLOSED + "칼림바 소리", "posted_at": DAY, "state": "live"}
        usual |= {"image_count": 15, "images": [], "links": []}
        said = fields if "state" in fields else usual | fields
        record = Post(blog_id="alpha", log_no=log_no, observed_at=DAY.replace(day=next(seen)), **said)
        store_records(workspace.warehouse, [record])

    return store


def link(code):
    return [f"https://shop.example/1?utm_content={code}_alpha"]


def checked(workspace, name="봄"):
    check_campaigns(workspace, name, crawl=False, now=DAY)
    return member_rows(workspace, name)[0]


def codes(row):
    return [finding["code"].rpartition(".")[2] for finding in row["findings"]]


def test_a_deleted_post_stays_removed_unless_it_is_put_up_again_with_the_link(workspace, hire, post):
    code = hire("봄", **BRIEF)
    post("1", links=link(code))
    assert checked(workspace)["state"] == "live"
    post("1", state="gone")
    post("2", title="다른 회사 칼림바", text="칼림바 칼림바 칼림바")
    for _ in range(2):
        row = checked(workspace)
        assert (row["state"], row["post_url"][-2:], "광고" in row["request"]) == ("removed", "/1", False)
    post("3", links=link(code))
    assert (checked(workspace)["state"], checked(workspace)["post_url"][-2:]) == ("live", "/3")


def test_a_post_on_a_competitor_is_not_taken(workspace, hire, post):
    hire("봄", **BRIEF, brand="소리샘", competitors="게코")
    post("1", title="게코 칼림바 후기")
    assert checked(workspace)["state"] == "not_yet"


@pytest.mark.parametrize("order", [("여름", "봄"), ("봄", "여름")])
def test_a_post_with_one_campaigns_link_is_that_campaigns_only(workspace, hire, post, order):
    spring, _ = hire("봄", **BRIEF), hire("여름", **BRIEF)
    post("1", links=link(spring))
    rows = {name: checked(workspace, name) for name in order}
    assert [(rows[name]["state"], rows[name]["request"]) for name in ("봄", "여름")] == [
        ("live", None),
        ("not_yet", None),
    ]
    assert give_post(workspace, "여름", "blog.naver.com/alpha/1") == ["봄"]
    assert [checked(workspace, name)["state"] for name in ("봄", "여름")] == ["not_yet", "needs_fix"]


def test_a_guess_gives_way_to_the_link(workspace, hire, post):
    spring, _ = hire("봄", **BRIEF), hire("여름", **BRIEF)
    post("1")
    assert [checked(workspace, name)["state"] for name in ("여름", "봄")] == ["needs_fix", "not_yet"]
    post("1", links=link(spring))
    assert [checked(workspace, name)["state"] for name in ("봄", "여름")] == ["live", "not_yet"]


@pytest.mark.parametrize("outcome", [None, "failed", "disallowed"])
def test_a_first_image_that_was_not_fetched_needs_review(workspace, hire, post, outcome):
    code, url = hire("봄", **BRIEF), "https://postfiles.pstatic.net/first.png"
    image = {"url": url, "place": "start", "is_sticker": False, "text_offset": 0}
    post("1", links=link(code), text="칼림바 소리", images=[image])
    store_records(workspace.warehouse, [Image(url=url, outcome=outcome, observed_at=DAY)] if outcome else [])
    row = checked(workspace)
    assert (row["state"], codes(row), row["request"]) == ("needs_review", ["disclosure_unread"], None)


def test_what_is_unknown_is_not_zero(workspace, hire, post):
    hire("봄", **BRIEF, min_videos=1, needs_map=True)
    post("1", image_count=None, links=None)
    row = checked(workspace)
    assert codes(row) == ["unknown_link", "unknown_photos", "unknown_videos", "unknown_map"]
    assert (row["state"], row["request"]) == ("needs_review", None)


def test_a_mistyped_number_is_not_found(workspace, hire, post):
    hire("봄", **BRIEF)
    give_post(workspace, "봄", "blog.naver.com/alpha/999")
    post("999", state="gone")
    row = checked(workspace)
    assert (row["state"], row["request"]) == ("not_found", None)
    assert "Check its address" in english(row["findings"][0])


def test_a_shortened_link_is_settled_until_it_changes(workspace, hire, post, cli):
    hire("봄", **BRIEF)
    post("1", links=["https://naver.me/abc"])
    assert checked(workspace)["state"] == "needs_review"
    rule_on_link(workspace, "봄", "alpha", False)
    assert "utm_content" in member_rows(workspace, "봄")[0]["request"]
    assert cli("campaign", "link", "봄", "alpha", "--right").code == 0
    assert checked(workspace)["state"] == "live"
    post("1", links=["https://naver.me/other"])
    assert checked(workspace)["state"] == "needs_review"
