"""A later campaign knows what earlier ones and the team found."""

import json
from datetime import datetime

import pytest

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post
from ipsomun.campaigns.books.members import drop_out, freeze
from ipsomun.campaigns.briefs import create_campaign, remove_campaign
from ipsomun.campaigns.choosing.applicants import choose
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.shortlists import shortlist
from ipsomun.campaigns.memory.past import past_of
from ipsomun.campaigns.memory.team_notes import add_note, remove_note
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.records import store_records
from tests.campaigns.conftest import score
from tests.web.hosting import Browser, text_of

DAY = datetime(2025, 3, 12, tzinfo=SEOUL)


@pytest.fixture
def second(workspace, hire, file):
    """In the first campaign alpha posted two days late, and beta never did."""
    hire("봄", deadline="2025-03-10")
    said = {"title": "칼림바 후기", "text": "칼림바", "posted_at": DAY, "state": "live", "like_count": 7}
    store_records(workspace.warehouse, [Post(blog_id="alpha", log_no="1", observed_at=DAY, **said)])
    check_campaigns(workspace, "봄", crawl=False, now=DAY)
    create_campaign(workspace, "가을", product="칼림바", budget=10**6, places=1)
    load_applicants(workspace, "가을", file("블로그\nalpha\nbeta\ngamma\n"))
    score(workspace, "가을", beta=0.9, alpha=0.5, gamma=0.1)


def drawn(workspace):
    return {row["blog_id"]: row for row in shortlist(workspace, "가을").rows}


def test_do_not_rehire_is_flagged_and_not_chosen_unless_pinned(workspace, second):
    rows = drawn(workspace)
    assert (rows["beta"]["decision"], rows["beta"]["why"]) == ("left_out", "do_not_rehire")
    assert rows["alpha"]["decision"] == "chosen"
    assert (
        Wording("ko")(rows["alpha"]["past"][0])
        == "봄: 원고료 ₩50,000, 수정 필요, 2일 늦음, 반응 7개 → 판단 보류"
    )
    choose(workspace, "가을", "beta", "pin")
    beta = drawn(workspace)["beta"]
    assert (beta["decision"], beta["flags"][0]["code"]) == ("chosen", "campaigns.note.do_not_rehire")


def test_dropping_someone_who_never_posted_does_not_clear_them(workspace, second):
    drop_out(workspace, "봄", "beta")
    assert drawn(workspace)["beta"]["why"] == "do_not_rehire"


def test_the_teams_latest_word_stands_and_outlasts_the_campaign(workspace, second):
    for _ in range(2):
        add_note(workspace, "beta", "입원 중이었음", "rehire", "민지")
    assert drawn(workspace)["beta"]["decision"] == "chosen"
    add_note(workspace, "beta", "연락 두절", "no", "민지")
    add_note(workspace, "beta", "주말에만 답함", by="민지")
    remove_campaign(workspace, "봄")
    assert drawn(workspace)["beta"]["why"] == "team_says_no"
    notes = past_of(workspace, "beta").notes
    assert [note.advice for note in notes] == [None, "no", "rehire"]
    assert remove_note(workspace, "beta", notes[1].note_id)
    assert drawn(workspace)["beta"]["decision"] == "chosen"


def test_a_reserve_whom_the_team_has_since_refused_does_not_step_in(workspace, second):
    freeze(workspace, "가을")
    add_note(workspace, "gamma", "사진 도용", "no")
    assert drop_out(workspace, "가을", "alpha") is None


def test_pages_and_commands_show_it(workspace, second, cli, monkeypatch):
    browser = Browser(workspace, language="ko")
    page = browser.post("/blogger/notes/add", id="alpha", text="<b>사진이 좋음</b>")
    assert all(fact in text_of(page, "#past") for fact in ("₩50,000", "2일 늦음", "<b>사진이 좋음</b>"))
    for tab in ("applicants", "shortlist"):
        listed = text_of(browser.get(f"/campaign/{tab}", name="가을"))
        assert listed.count("캠페인에서 재섭외 비추천") == 1 and "사진이 좋음" in listed
    assert "재섭외 비추천" in text_of(browser.get("/campaign/pick", id="beta"))
    monkeypatch.setenv("IPSOMUN_HOME", str(workspace.home))
    job = json.loads(cli("campaign", "past", "alpha", "--format", "jsonl").out)
    assert (job["campaign"], job["fee"], job["days_late"]) == ("봄", 50_000, 2)
    assert "너무 비쌈" in cli("campaign", "note", "alpha", "너무 비쌈", "--no-rehire").out
    assert drawn(workspace)["alpha"]["why"] == "team_says_no"
