"""Costs, states and messages follow from a campaign's events."""

import pytest
import sqlalchemy as sa

from crawlers.records.blog import Blogger, Post
from ipsomun.campaigns.books.coupons import set_coupon
from ipsomun.campaigns.books.deliveries import mark_paid, mark_shipped
from ipsomun.campaigns.books.fees import set_fees
from ipsomun.campaigns.books.members import drop_out, freeze, unfreeze
from ipsomun.campaigns.books.members import hire as hire_one
from ipsomun.campaigns.briefs import create_campaign, edit_campaign
from ipsomun.campaigns.choosing.applicants import applicant_rows, choose
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.shortlists import shortlist
from ipsomun.campaigns.papers.payouts import still_owed
from ipsomun.campaigns.progress import event_rows, member_rows
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.campaigns.sales.reports import report
from ipsomun.operations.forget import forget
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.campaigns import campaign_events
from tests.refusals import assert_korean, english, korean_page, refusal
from tests.web.hosting import Browser, parsed


def results(workspace, field, name="봄"):
    return {row["blog_id"]: row[field] for row in report(workspace, name).rows}


def member(workspace, blog_id):
    return next(row for row in member_rows(workspace, "봄") if row["blog_id"] == blog_id)


def test_the_view_lists_each_step_once(database, workspace, hire):
    hire("봄")
    for _ in range(2):
        set_fees(workspace, "봄", {"alpha": "6만원"})
        set_coupon(workspace, "봄", "alpha", "spring")
        mark_shipped(workspace, "봄", ["alpha"], "2025-03-02")
        mark_paid(workspace, "봄", ["alpha"])
    drop_out(workspace, "봄", "alpha")
    query = sa.select(campaign_events).filter_by(campaign="봄", blog_id="alpha").order_by("number")
    events = workspace.warehouse.rows(query)
    steps = ["hired", "coupon_issued", "fee_agreed", "coupon_issued", "shipped", "paid", "dropped"]
    assert [row["event"] for row in events] == steps
    assert (events[4]["at"].isoformat(), events[5]["detail"]) == (
        "2025-03-02T00:00:00+09:00",
        {"amount": 60_000},
    )
    for row in event_rows(workspace, "봄"):
        assert_korean(korean_page(row["event_text"]))
    forget(workspace, "alpha")
    assert workspace.warehouse.rows(query) == []


def test_a_drop_out_costs_only_what_has_gone_out(workspace, hire, file):
    code = hire("봄", budget=120_000, product_cost=10_000)
    drop_out(workspace, "봄", "alpha", "gamma")
    import_sales(workspace, "봄", [file(f"nt_detail,유입수\n{code}_alpha,1\n")])
    assert results(workspace, "cost") == {"alpha": 0, "beta": 60_000, "gamma": 40_000}
    mark_shipped(workspace, "봄", ["beta"])
    mark_paid(workspace, "봄", ["beta"], "2만원")
    with refusal("has ₩50,000, and alpha costs ₩60,000"):
        drop_out(workspace, "봄", "beta", "alpha")
    drop_out(workspace, "봄", "beta")
    assert results(workspace, "cost") == {"alpha": 0, "beta": 30_000, "gamma": 40_000}
    assert shortlist(workspace, "봄").cost == report(workspace, "봄").totals["cost"] == 70_000
    hire_one(workspace, "봄", "beta")
    assert (member(workspace, "beta")["cost"], member(workspace, "beta")["due"]) == (60_000, 30_000)
    with refusal("have gone out"):
        unfreeze(workspace, "봄")


def test_orders_stay_when_a_coupon_is_changed_or_the_list_is_frozen_again(workspace, hire, file):
    hire("봄")
    set_coupon(workspace, "봄", "alpha", "old")
    set_coupon(workspace, "봄", "alpha", "new")
    set_coupon(workspace, "봄", "beta", "beta10")
    import_sales(
        workspace, "봄", [file("주문번호,쿠폰코드,결제금액\n1,OLD,10000\n2,NEW,20000\n3,BETA10,5000\n")]
    )
    unfreeze(workspace, "봄")
    choose(workspace, "봄", "beta", "ban")
    freeze(workspace, "봄")
    assert results(workspace, "revenue") == {"alpha": 30_000, "beta": 5_000}
    assert results(workspace, "cost") == {"alpha": 50_000, "beta": 0}
    assert "NEW" in member(workspace, "alpha")["invitation"]


def test_only_a_person_moves_a_coupons_orders(workspace, hire, file):
    hire("봄"), hire("여름")
    set_coupon(workspace, "봄", "alpha", "slip")
    set_coupon(workspace, "봄", "alpha", "right")
    import_sales(workspace, "봄", [file("쿠폰코드,매출\nSLIP,10000\n")])
    with refusal("to alpha in 봄"):
        set_coupon(workspace, "여름", "beta", "slip")
    set_coupon(workspace, "여름", "beta", "slip", move=True)
    assert (results(workspace, "revenue")["alpha"], results(workspace, "revenue", "여름")["beta"]) == (
        None,
        10_000,
    )


def test_a_later_sheet_or_brief_changes_nothing_on_a_frozen_list(workspace, hire, file):
    hire("봄")
    before = member_rows(workspace, "봄")
    loaded = load_applicants(workspace, "봄", file("블로그,원고료\nalpha,제품만\nomega,\n"), replace=True)
    edit_campaign(workspace, "봄", product_cost=9_000, default_fee=1_000)
    assert member_rows(workspace, "봄") == before
    assert "원고료를 제공받아" in before[0]["invitation"]
    assert "keep the fee that was approved: alpha" in english(loaded.report.notes[-1])
    costs = {row["blog_id"]: (row["fee"], row["cost"]) for row in applicant_rows(workspace, "봄")}
    assert costs == {"alpha": (50_000, 50_000), "beta": (50_000, 50_000), "omega": (1_000, 10_000)}


def test_a_frozen_list_cannot_be_taken_over_its_limits(workspace, hire):
    hire("봄", budget=110_000)
    with refusal("would cost ₩120,000"):
        set_fees(workspace, "봄", {"beta": "5만원", "alpha": "7만원"})
    with refusal("already costs ₩100,000"):
        edit_campaign(workspace, "봄", budget="9만원")
    with refusal("already hired: 2"):
        edit_campaign(workspace, "봄", places=1)
    said = set_fees(workspace, "봄", {"alpha": "7만원", "beta": "4만원"})
    assert "₩110,000 in place of ₩100,000" in english(said[-1])
    mark_paid(workspace, "봄", ["alpha"])
    with refusal("already had ₩70,000"):
        set_fees(workspace, "봄", {"alpha": ""})
    with refusal("more than the fee"):
        mark_paid(workspace, "봄", ["beta"], "40만원")


def test_a_list_is_frozen_only_as_it_was_shown(workspace, hire):
    hire("봄")
    unfreeze(workspace, "봄")
    shown = shortlist(workspace, "봄").mark
    set_fees(workspace, "봄", {"alpha": "9만원"})
    with refusal("no longer the one"):
        freeze(workspace, "봄", shown)
    shown = shortlist(workspace, "봄").mark
    for _ in range(2):
        freeze(workspace, "봄", shown)
    assert [row["event"] for row in event_rows(workspace, "봄", "beta")].count("hired") == 2


def test_the_invited_get_an_offer_and_outlast_any_sheet(workspace, cli, file):
    create_campaign(workspace, "봄", product="칼림바", budget=10**6, places=2)
    posts = [
        Post(blog_id="alpha", log_no="1", title="칼림바 한 달 연습"),
        Post(blog_id="alpha", log_no="2", title="일상"),
    ]
    store_records(workspace.warehouse, [Blogger(blog_id="alpha", nickname="알파"), *posts])
    for _ in range(2):
        invite = ("campaign", "invite", "봄", "alpha", "blog.naver.com/unread", "--fee", "5만원 VAT 별도")
        alpha, unread = cli(*invite, "--format", "jsonl").rows
    assert all(part in alpha["offer"] for part in ("알파님", "'칼림바 한 달 연습' 글", "55,000원(VAT 포함)"))
    assert "블로그를 보고" in unread["offer"]
    assert [row["event"] for row in event_rows(workspace, "봄")] == ["offered"] * 2
    load_applicants(workspace, "봄", file("블로그,원고료\nomega,\nunread,2만원\n"), replace=True)
    fees = {row["blog_id"]: row["fee"] for row in applicant_rows(workspace, "봄")}
    assert fees == {"alpha": 55_000, "unread": 55_000, "omega": 0}
    assert "Did you mean alpha" in cli("campaign", "invite", "봄", "alpah").err


@pytest.mark.parametrize("replace", [False, True])
def test_a_sheet_is_an_import_that_can_be_tried_and_undone(database, workspace, cli, file, replace):
    create_campaign(workspace, "봄", product="칼림바", budget=10**6, places=2)
    load_applicants(workspace, "봄", file("블로그,원고료\nalpha,50000\nbeta,40000\n"))
    before, wrong = applicant_rows(workspace, "봄"), file("블로그,원고료\nomega,\nalpha,90000\n")
    tried = cli("campaign", "applicants", "봄", wrong, "--dry-run", "--format", "jsonl")
    assert [row["fee"] for row in tried.rows] == [None, 90_000]
    assert applicant_rows(workspace, "봄") == before
    account = load_applicants(workspace, "봄", wrong, replace=replace).report
    assert (account.import_id, account.added, account.updated) == (2, 1, 1)
    assert len(applicant_rows(workspace, "봄")) == 3 - replace
    assert cli("imports", "undo", 2).code == 0
    assert applicant_rows(workspace, "봄") == before


@pytest.mark.parametrize(("typed", "vat"), [("121000", 11_000), ("121,000 세전", 0)])
def test_a_bare_number_keeps_a_fees_tax_terms(workspace, hire, typed, vat):
    hire("봄")
    set_fees(workspace, "봄", {"alpha": "10만원 VAT 별도"})
    set_fees(workspace, "봄", {"alpha": typed})
    [payout] = [each.payout for each in still_owed(workspace, "봄").payees if each.payout.due == 121_000]
    assert payout.vat == vat


def test_the_default_fee_keeps_its_tax_terms(workspace, file):
    create_campaign(workspace, "봄", product="칼림바", budget=10**6, places=1, default_fee="10만원 VAT 별도")
    load_applicants(workspace, "봄", file("블로그\nblog.naver.com/alpha\n"))
    box = parsed(Browser(workspace).get("/campaign", name="봄")).css_first("input[name=default_fee]")
    assert box.attributes["value"] == "110,000 VAT 포함"
    edit_campaign(workspace, "봄", default_fee="22만원")
    assert [(row["fee"], row["tax"]) for row in applicant_rows(workspace, "봄")] == [(220_000, "vat")]


def test_a_stale_tab_does_not_take_back_a_payment(workspace, hire):
    hire("봄")
    browser = Browser(workspace)
    form = parsed(browser.get("/campaign/member", name="봄", id="alpha")).css_first("form[action$=paid]")
    shown = {box.attributes["name"]: box.attributes["value"] for box in form.css("input[type=hidden]")}
    del shown["csrf_token"]
    for _ in range(2):
        browser.post("/campaign/member/paid", total="5만원", **shown)
    browser.post("/campaign/member/paid", total="2만원", status=400, **shown)
    assert member(workspace, "alpha")["paid"] == 50_000
