"""Filters, quotas, the cool-off, shared contacts and copies."""

import random
from datetime import datetime, timedelta
from itertools import combinations

import pytest
import sqlalchemy as sa

from crawlers.files.kinds.campaigns.personal import shared_rows
from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post
from ipsomun.campaigns.books.members import drop_out, freeze
from ipsomun.campaigns.briefs import copy_campaign, create_campaign, edit_campaign, get_campaign
from ipsomun.campaigns.choosing.applicants import applicant_rows, choose
from ipsomun.campaigns.choosing.rules import add_rule, remove_rule, rule_rows
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.shortlists import shortlist
from ipsomun.campaigns.choosing.vetting import vet_applicants
from ipsomun.collecting.undo import undo_import
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import load_declarations, now
from scoring.campaigns.rules import matches
from scoring.campaigns.selection import Candidate, NoSuchSetError, Quota, best_set
from scoring.notes import Note
from tests.campaigns.conftest import score
from tests.web.hosting import Browser, text_of

SHEET = """신청자,연락처,주소,블로그,피부 타입을 알려 주세요,나이,비고
김하나,010-1111-2345,서울 강남구 테헤란로 12 101동 202호,alpha,지성,24세,010-7777-1234
이두리,+82 10 1111 2345,부산 중구 중앙대로 5,beta,지성,41,010-7777-1235
박세나,010-3333-4567,"서울특별시 강남구 테헤란로12, 101-202 (역삼동)",gamma,"건성, 민감성",35,
최네오,010-4444-5678,서울 강남구 테헤란로 12 101동 203호,delta,건성,,
"""


@pytest.fixture
def sheet(workspace, file):
    dates = {"starts_on": "2025-03-01", "deadline": "2025-03-15"}
    create_campaign(workspace, "봄", product="선크림", budget=10**6, places=2, **dates)
    load_applicants(workspace, "봄", path := file(SHEET))
    bands = {"alpha": "mid", "beta": "mid", "gamma": "nano"}
    score(workspace, "봄", bands, alpha=0.9, beta=0.8, gamma=0.7, delta=0.6)
    return path


def whys(workspace):
    return {row["blog_id"]: row["why"] for row in shortlist(workspace, "봄").rows}


def chosen(workspace):
    return [row["blog_id"] for row in shortlist(workspace, "봄").rows if row["decision"] == "chosen"]


def everything_stored(workspace):
    with workspace.warehouse.read() as connection:
        tables = load_declarations().sorted_tables
        return repr([connection.execute(sa.select(table)).all() for table in tables])


def test_a_filter_on_a_column_stores_that_column_alone(workspace, sheet):
    assert "지성" not in everything_stored(workspace)
    add_rule(workspace, "봄", "only", "20~39", "나이", sheet=sheet)
    assert chosen(workspace) == ["alpha", "gamma"]
    assert (whys(workspace)["beta"], whys(workspace)["delta"]) == ("filtered", "filter_unknown")
    stored = everything_stored(workspace)
    assert "24세" in stored and not any(text in stored for text in ("지성", "김하나", "1111", "테헤란"))
    remove_rule(workspace, "봄", rule_rows(workspace, "봄")[0]["rule_id"])
    assert "24세" not in everything_stored(workspace)


@pytest.mark.parametrize(
    ("column", "values", "code"),
    [
        ("연락처", "1", "personal_column"),
        ("신청", "1", "personal_column"),
        ("비고", "1", "personal_column"),
        ("지역", "서울", "no_heading"),
        ("피부 타입", "건셩", "no_value"),
        ("", "거대", "no_band"),
    ],
)
def test_a_rule_that_cannot_be_meant_is_refused(workspace, sheet, column, values, code):
    before = everything_stored(workspace)
    with pytest.raises(EXPLAINED_ERRORS) as refused:
        add_rule(workspace, "봄", "only", values, column, sheet=sheet)
    assert code in repr(refused.value.note) and "김하나" not in Wording("ko")(refused.value.note)
    assert everything_stored(workspace) == before


def test_quotas_count_pins_and_say_what_they_did(workspace, sheet):
    add_rule(workspace, "봄", "at_most", "중형", count="1")
    assert (chosen(workspace), whys(workspace)["beta"]) == (["alpha", "gamma"], "quota_full")
    choose(workspace, "봄", "beta", "pin")
    assert chosen(workspace) == ["beta", "gamma"]
    choose(workspace, "봄", "beta", None)
    add_rule(workspace, "봄", "at_least", "민감성", "피부타입", "2", sheet)
    assert shortlist(workspace, "봄").problem["code"] == "campaigns.note.quota_short"
    add_rule(workspace, "봄", "at_least", "민감성", "피부 타입", "1")
    freeze(workspace, "봄")
    assert "campaigns.rules.short" not in repr(shortlist(workspace, "봄").rules)
    assert drop_out(workspace, "봄", "gamma") == "delta"
    short = shortlist(workspace, "봄").rules[-1]
    assert (short["code"], short["count"]) == ("campaigns.rules.short", 0)


def test_a_later_sheet_brings_its_answers_and_an_undo_takes_them(workspace, sheet, file):
    add_rule(workspace, "봄", "except", "지성", "피부 타입", sheet=sheet)
    later = load_applicants(workspace, "봄", file("블로그,피부 타입\nalpha,복합성\n")).report
    assert chosen(workspace) == ["alpha", "gamma"]
    undo_import(workspace, later.import_id)
    assert chosen(workspace) == ["gamma", "delta"] and "복합성" not in everything_stored(workspace)


def test_the_best_set_under_quotas_is_that_of_trying_every_set():
    dice, impossible = random.Random(0), 0
    for _ in range(40):
        groups = [frozenset(dice.sample(range(3), dice.randrange(3))) for _ in range(9)]
        people = [Candidate(str(n), dice.randint(1, 9), dice.randrange(5), g) for n, g in enumerate(groups)]
        quotas = [Quota(n, dice.random() < 0.5, dice.randint(1, 2), Note("rule")) for n in range(3)]
        sets = [
            each
            for size in range(4)
            for each in combinations(people, size)
            if sum(one.cost for one in each) <= 6 and all(quota.room(each) >= 0 for quota in quotas)
        ]
        try:
            found = best_set(people, 6, 3, quotas)
        except NoSuchSetError:
            impossible += 1
            assert not sets
        else:
            assert set(found) in map(set, sets)
            assert sum(one.score for one in found) == max(sum(one.score for one in each) for each in sets)
    assert 0 < impossible < 30


@pytest.mark.parametrize(
    ("value", "answer", "is_met"),
    [
        ("건성", "수부지건성", False),
        ("육아", "뷰티 / 육아", True),
        ("20~30대", "20~30대", True),
        ("1000~", "1,200명", True),
        ("1만~", "1만2천", True),
        ("~39", "40대", False),
        ("20~39", "비공개", False),
    ],
)
def test_an_answer_meets_a_value(value, answer, is_met):
    assert matches(value, answer) == is_met


def test_shared_contacts_are_flagged_by_row(workspace, sheet):
    flags = {
        row["blog_id"]: list(map(Wording("ko"), row["flags"])) for row in applicant_rows(workspace, "봄")
    }
    assert flags == {
        "alpha": ["신청서 4행과 주소가 같습니다.", "신청서 3행과 연락처가 같습니다."],
        "beta": ["신청서 2행과 연락처가 같습니다."],
        "gamma": ["신청서 2행과 주소가 같습니다."],
        "delta": [],
    }


def test_fillers_districts_and_referrers_are_not_shared_contacts():
    header, row = ["전화", "주소", "추천인 연락처"], ["010-0000-0000", "서울 강남구", "010-1234-5678"]
    assert not shared_rows(header, {2: row, 3: row})
    assert shared_rows(header[:1], {2: ["1012345678"], 3: ["010.1234.5678"]})[2] == {"phone": [3]}


def test_a_competitors_paid_post_starts_a_cool_off(workspace, sheet):
    def post(blog_id, day, opening):
        at, text = datetime(2025, *day, tzinfo=SEOUL), f"{opening}\n해님 선크림을 발라 보았어요."
        return Post(blog_id=blog_id, log_no="1", title="선크림", text=text, posted_at=at, observed_at=at)

    paid, own = "업체로부터 제품과 원고료를 제공받아 작성했습니다.", "내돈내산 후기입니다."
    posts = [post("alpha", (2, 20), paid), post("beta", (1, 30), paid), post("gamma", (2, 20), own)]
    store_records(workspace.warehouse, posts)
    edit_campaign(workspace, "봄", competitors="해님", cool_off_days="30")

    def holds():
        rows = applicant_rows(workspace, "봄", parts=["score"])
        return {row["blog_id"]: row["hold"]["code"] for row in rows if row["hold"]}

    assert set(holds().values()) == {"cool_off_unchecked"}
    vet_applicants(workspace, "봄", crawl=False)
    assert holds() == {"alpha": "cool_off"}


def test_a_copy_has_the_rules_and_none_of_the_people(workspace, sheet):
    add_rule(workspace, "봄", "only", "건성", "피부 타입", sheet=sheet)
    freeze(workspace, "봄")
    first, copy = get_campaign(workspace, "봄"), copy_campaign(workspace, "봄", "가을")
    dates = {"starts_on": now().date(), "deadline": now().date() + timedelta(14)}
    assert copy.brief == first.brief.model_copy(update=dates)
    assert (copy.applicant_count, copy.frozen_at) == (0, None) and copy.code != first.code
    load_applicants(workspace, "가을", sheet)
    assert rule_rows(workspace, "가을")[0]["matching"] == 2


def test_rules_are_set_on_a_page_and_by_command(workspace, sheet, cli, monkeypatch):
    browser, files = Browser(workspace, language="ko"), {"sheet": ("명단.csv", SHEET.encode("cp949"))}
    rule = {"name": "봄", "kind": "at_least", "column": "피부 타입", "values": "건성", "count": "1"}
    assert "함께 올려" in text_of(browser.post("/campaign/rules/add", status=400, **rule), "[role=alert]")
    assert "건성 최소 1명 2 0" in text_of(browser.post("/campaign/rules/add", files, **rule), "#rules")
    assert "조건을 채우느라" in text_of(browser.get("/campaign/shortlist", name="봄"), "[data-blog=beta]")
    browser.post("/campaign/copy", name="봄", new_name="가을")
    assert len(rule_rows(workspace, "가을")) == 1
    monkeypatch.setenv("IPSOMUN_HOME", str(workspace.home))
    assert "except nano" in cli("campaign", "rule", "봄", "except", "nano").out
    assert chosen(workspace) == ["alpha", "delta"]
