"""Bloggers who come back, never answer or leave, and what the books then say."""

from datetime import datetime, timedelta

import pytest

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post
from ipsomun.campaigns.books.answers import record_agreement
from ipsomun.campaigns.books.coupons import set_coupon
from ipsomun.campaigns.books.deliveries import mark_paid
from ipsomun.campaigns.books.members import drop_out, freeze
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.invitations import invite_bloggers
from ipsomun.campaigns.memory.past import pasts_of
from ipsomun.campaigns.papers.summaries import summarise
from ipsomun.campaigns.progress import member_rows
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.campaigns.sales.reports import report
from ipsomun.warehouse.records import store_records
from scoring.text.phrases import find_claims, find_names
from tests.campaigns.conftest import score
from tests.refusals import refusal

IN_A_MONTH = (datetime.now(SEOUL) + timedelta(days=30)).date().isoformat()
ORDERS = "주문번호,결제일,쿠폰코드,결제금액\n1,2025-03-10,MINE,10000\n2,2025-06-10,MINE,25000\n"


def result(workspace, name, blog_id="alpha"):
    return next(row for row in report(workspace, name).rows if row["blog_id"] == blog_id)


@pytest.fixture
def kept_coupon(workspace, hire):
    hire("봄"), hire("여름", starts_on="2025-06-01")
    for name in ("봄", "여름"):
        set_coupon(workspace, name, "alpha", "mine")


def test_a_kept_coupons_orders_go_by_their_dates(workspace, kept_coupon, file):
    import_sales(workspace, "여름", [file(ORDERS)])
    assert [result(workspace, name)["revenue"] for name in ("봄", "여름")] == [10_000, 25_000]


def test_a_kept_coupons_running_total_does_not_count_twice(workspace, kept_coupon, file):
    import_sales(workspace, "봄", [file("기간,쿠폰코드,매출\n2025-03-01~2025-03-31,MINE,10000\n")])
    import_sales(workspace, "여름", [file("기간,쿠폰코드,매출\n2025-03-01~2025-06-30,MINE,35000\n")])
    assert [result(workspace, name)["revenue"] for name in ("봄", "여름")] == [10_000, None]
    assert [row["reason"] for row in report(workspace, "여름").unmatched] == ["straddles"]


def test_a_coupon_is_not_kept_in_another_shop(workspace, hire):
    hire("봄", shop_url="smartstore.naver.com/one/products/1")
    hire("여름", shop_url="smartstore.naver.com/two/products/1")
    set_coupon(workspace, "봄", "alpha", "mine")
    with refusal("to alpha in 봄"):
        set_coupon(workspace, "여름", "alpha", "mine")


@pytest.mark.parametrize(
    ("log_no", "clicks"), [("220000000001", None), ("222000000000", None), ("223900000000", 40)]
)
def test_a_post_from_before_the_start_is_not_the_campaigns(workspace, hire, file, log_no, clicks):
    old = Post(
        blog_id="alpha", log_no="222000000000", text="옛 글", posted_at=datetime(2021, 6, 1, tzinfo=SEOUL)
    )
    store_records(workspace.warehouse, [old])
    hire("봄")
    import_sales(workspace, "봄", [file(f"포스팅 URL,유입수\nblog.naver.com/alpha/{log_no},40\n")])
    assert result(workspace, "봄")["clicks"] == clicks


@pytest.mark.parametrize(
    ("deadline", "advice"), [(IN_A_MONTH, "unproven"), ("2025-03-31", "no")], ids=["early", "late"]
)
def test_poor_sales_condemn_no_unchecked_post_before_its_deadline(workspace, hire, file, deadline, advice):
    hire("봄", deadline=deadline)
    import_sales(workspace, "봄", [file("블로그,결제수,결제금액\nalpha,1,3000\n")])
    assert result(workspace, "봄")["advice"] == advice


def test_an_invitee_who_never_answers_costs_nothing_and_has_no_past(workspace):
    create_campaign(workspace, "봄", product="칼림바", budget=10**6, places=2, product_cost=10_000)
    invite_bloggers(workspace, "봄", ["blog.naver.com/alpha", "blog.naver.com/beta"], "5만원")
    score(workspace, "봄", alpha=0.9, beta=0.8)
    record_agreement(workspace, "봄", "alpha")
    freeze(workspace, "봄")
    assert [row["role"] for row in member_rows(workspace, "봄")] == ["hired", "hired"]
    summary = summarise(workspace, "봄")
    assert (summary.totals["cost"], summary.hired_count) == (60_000, 1)
    assert list(pasts_of(workspace, ["alpha", "beta"])) == ["alpha"]
    drop_out(workspace, "봄", "beta")
    assert list(pasts_of(workspace, ["alpha", "beta"])) == ["alpha"]


def test_a_stale_page_pays_no_drop_out(workspace, hire):
    hire("봄")
    drop_out(workspace, "봄", "alpha")
    with refusal("dropped out"):
        mark_paid(workspace, "봄", ["beta", "alpha"], shown_fees={"alpha": 50_000, "beta": 50_000})
    assert not any(row["paid"] for row in member_rows(workspace, "봄"))


def test_the_selection_message_states_the_fee(workspace, hire):
    hire("봄")
    assert "원고료: 50,000원" in member_rows(workspace, "봄")[0]["invitation"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("재테크에도 좋고 테크닉도 늘어요", []),
        ("비트코인 이야기", []),
        ("테크세제랑 비트를 써 봤어요", ["테크", "비트"]),
        ("퍼실세제보다 순해요", ["퍼실"]),
    ],
)
def test_a_rivals_name_is_no_part_of_another_word(text, found):
    assert find_names(["테크", "비트", "퍼실"], text) == found


def test_a_banned_claim_may_take_a_particle():
    claims = ["아토피 치료", "완치"]
    assert find_claims(claims, "아토피가 치료됐어요. 완치!") == claims
    assert find_claims(claims, "아토피는 병원에서 치료하세요") == []
