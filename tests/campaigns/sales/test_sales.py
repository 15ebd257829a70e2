"""Exports as shops really write them, and orders that two of them share."""

import pytest
import sqlalchemy as sa

from crawlers.records.outcome import Outcome
from ipsomun.campaigns.books.coupons import set_coupon
from ipsomun.campaigns.briefs import edit_campaign
from ipsomun.campaigns.sales.importing import clear_sales, import_sales
from ipsomun.campaigns.sales.reports import report
from ipsomun.collecting.undo import undo_import
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.outcomes import fact_outcomes, outcomes
from tests.campaigns.sales.test_outcomes import imported, sales
from tests.refusals import english

SHOP, OTHER_SHOP = "smartstore.naver.com/one/products/1", "smartstore.naver.com/two/products/1"
LINES = "주문번호,상품주문번호,nt_detail,주문상태,결제금액\n"


def exported(workspace, *names):
    rows = workspace.warehouse.rows(sa.select(outcomes).order_by("first_day"))
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize(
    ("header", "figures", "refunds"),
    [
        (
            "유입수,결제수(마지막클릭),유입당 결제율(마지막클릭),결제금액(마지막클릭),"
            "결제수(+14일기여도추정)",
            "200,6,0.03,120000,8.4",
            None,
        ),
        ("방문수,상품결제건수,판매금액(총),판매금액(순),환불금액", "200,6,120000,100000,20000", 20_000),
        ("방문수,상품결제건수,판매금액(순),환불금액", "200,6,100000,20000", 20_000),
        ("방문수,상품결제건수,판매금액(총),판매금액(순)", "200,6,120000,100000", 20_000),
        ("Sessions,Key events,Total revenue", "200,6,120000", None),
        ("Sessions,Key events,Purchases,Purchase revenue", "200,31,6,120000", None),
    ],
)
def test_real_headers_give_orders_and_revenue(workspace, file, header, figures, refunds):
    imported(workspace, file(f"nt_detail,{header}\nalpha,{figures}\n"))
    assert exported(workspace, "clicks", "orders", "revenue", "refunds") == [(200, 6, 120_000, refunds)]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("채널_2025-03-{}_2025-03-{}.csv", ""),
        ("채널 202503{}-202503{} (1).csv", ""),
        ("채널 2025.03.{}~03.{}.csv", ""),
        ("ga-{}.csv", "# ------\n# Start date: 202503{}\n# End date: 202503{}\n"),
        ("채널-{}.csv", "조회 기간: 2025.03.{}. ~ 2025.03.{}.\n"),
    ],
)
def test_two_weekly_downloads_add_up(workspace, hire, file, name, title):
    tag = f"{hire('봄')}_alpha"
    for days, figures in ((("01", "07"), "200,6,120000"), (("08", "14"), "100,3,60000")) * 2:
        text = f"{title.format(*days)}nt_detail,유입수,결제수,결제금액\n{tag},{figures}\n"
        imported(workspace, file(text, name.format(*days)))
    assert sales(workspace, "봄")["alpha"] == (300, 9, 180_000)


def test_one_weeks_totals_and_another_weeks_orders_add_up(workspace, hire, file):
    tag = f"{hire('봄')}_alpha"
    totals = file(f"기간,nt_detail,결제수,결제금액\n2025-03-01~2025-03-07,{tag},3,30000\n")
    orders = file(f"주문번호,결제일,nt_detail,결제금액\n1,2025-03-07,{tag},10000\n2,2025-03-08,{tag},5000\n")
    imported(workspace, totals, orders)
    assert sales(workspace, "봄")["alpha"] == (None, 4, 35_000)


@pytest.mark.parametrize("amount", [30_000, 70_000])
@pytest.mark.parametrize("ways", [("link", "link"), ("link", "coupon"), ("coupon", "coupon")])
def test_two_shops_each_have_order_1001(workspace, hire, file, ways, amount):
    codes = hire("봄", shop_url=SHOP), hire("여름", shop_url=OTHER_SHOP)
    for name, code, way, won in zip(("봄", "여름"), codes, ways, (30_000, amount), strict=True):
        set_coupon(workspace, name, "alpha", code)
        claim = f"{code}_alpha," if way == "link" else f",{code}"
        imported(workspace, file(f"주문번호,nt_detail,쿠폰코드,결제금액\n1001,{claim},{won}\n"))
    assert [sales(workspace, name)["alpha"][1:] for name in ("봄", "여름")] == [(1, 30_000), (1, amount)]
    import_sales(workspace, "여름", [file("주문번호,주문상태\n1001,취소완료\n")])
    assert [sales(workspace, name)["alpha"][1:] for name in ("봄", "여름")] == [(1, 30_000), (0, 0)]


def test_orders_of_one_number_are_told_apart_without_a_shops_address(workspace, hire, file):
    spring, summer = hire("봄"), hire("여름")
    header = "주문번호,쇼핑몰,nt_detail,결제금액\n"
    imported(
        workspace,
        file(f"{header}1001,,{spring}_alpha,30000\n7,자사몰,{spring}_beta,1000\n7,쿠팡,{spring}_beta,1000\n"),
        file(f"{header}1001,,{summer}_alpha,30000\n"),
        file(f"{header}1001,,,990000\n"),
    )
    assert sales(workspace, "봄") == {"alpha": (None, 1, 30_000), "beta": (None, 2, 2_000)}
    assert sales(workspace, "여름")["alpha"] == (None, 1, 30_000)


def test_the_sums_follow_a_change_of_shop(workspace, hire, file):
    spring, _ = hire("봄", shop_url=SHOP), hire("여름", shop_url=SHOP + "2")
    set_coupon(workspace, "여름", "beta", "beta10")
    header = "주문번호,nt_detail,쿠폰코드,결제금액\n"
    imported(workspace, file(f"{header}1001,{spring}_alpha,,30000\n"), file(f"{header}1001,,BETA10,30000\n"))
    assert sales(workspace, "여름")["beta"][2] is None
    edit_campaign(workspace, "여름", shop_url=OTHER_SHOP)
    assert sales(workspace, "여름")["beta"][2] == 30_000


@pytest.mark.parametrize("status", ["미결제취소", "미입금 취소", "입금전 취소", "입금대기", "Pending"])
def test_orders_that_nobody_paid_for_leave_the_totals_standing(workspace, hire, file, status):
    tag = f"{hire('봄')}_alpha"
    imported(workspace, file(f"nt_detail,결제수,결제금액\n{tag},2,60000\n"))
    rows = f"1,11,{tag},결제완료,30000\n2,21,{tag},{status},30000\n3,31,{tag},{status},30000\n"
    assert imported(workspace, file(LINES + rows))[0].rejected == 2
    totals = report(workspace, "봄").totals
    assert (totals["orders"], totals["revenue"], totals["refunds"]) == (2, 60_000, 0)


def test_an_orders_lines_count_once_however_the_exports_cut_it(database, workspace, hire, file):
    tag = f"{hire('봄')}_alpha"
    imported(workspace, file(f"{LINES}1,11,{tag},,30000\n"), file(f"{LINES}1,12,{tag},,15000\n"))
    assert exported(workspace, "orders", "revenue") == [(1, 45_000)]
    for text in (
        f"상품주문번호,nt_detail,결제금액\n11,{tag},30000\n12,{tag},15000\n",
        f"주문번호,상품명,nt_detail,결제금액\n1,칼림바,{tag},30000\n1,악보,{tag},15000\n",
        f"주문번호,상품주문번호,nt_detail,총 결제금액\n1,11,{tag},45000\n1,12,{tag},45000\n",
        f"주문번호,nt_detail,결제금액\n1,{tag},45000\n",
    ):
        imported(workspace, file(text))
        assert sales(workspace, "봄")["alpha"] == (None, 1, 45_000)
    [cancelled] = imported(workspace, file("상품주문번호,주문상태\n12,반품완료\n"))
    assert sales(workspace, "봄")["alpha"] == (None, 1, 30_000)
    undo_import(workspace, cancelled.import_id)
    assert sales(workspace, "봄")["alpha"] == (None, 1, 45_000)


@pytest.mark.parametrize("number", ["주문번호", "상품주문번호"])
def test_an_order_that_the_release_stored_whole_is_not_doubled_by_its_lines(workspace, hire, file, number):
    code = hire("봄")
    first = imported(workspace, file(f"{number},결제금액\n{1 if number == '주문번호' else 11},30000\n"))
    key = workspace.warehouse.scalar(sa.select(fact_outcomes.c.order_key))
    undo_import(workspace, first[0].import_id)
    whose = {"tag": f"{code}_alpha", "blog_id": "alpha", "campaign": code}
    store_records(
        workspace.warehouse, [Outcome(outcome_id="old", order_key=key, orders=1, revenue=3e4, **whose)]
    )
    imported(workspace, file(f"{LINES}1,11,{code}_alpha,,30000\n"))
    assert sales(workspace, "봄")["alpha"] == (None, 1, 30_000)


@pytest.mark.parametrize("other", [{}, {"product": "우산", "shop_url": OTHER_SHOP}])
@pytest.mark.parametrize("header", ["날짜,블로그,주문번호,매출", "날짜,블로그,클릭,매출"])
def test_a_cumulative_list_by_blog_id_is_split_by_date(workspace, hire, file, header, other):
    hire("봄", shop_url=SHOP), hire("여름", "2025-06-01", **other)
    whole = file(f"{header}\n2025-03-05,alpha,1,10000\n2025-06-05,alpha,2,30000\n")
    for name in ("봄", "여름"):
        import_sales(workspace, name, [whole])
    assert [sales(workspace, name)["alpha"][2] for name in ("봄", "여름")] == [10_000, 30_000]
    clear_sales(workspace, "여름")
    assert [sales(workspace, name)["alpha"][2] for name in ("봄", "여름")] == [10_000, None]


def test_totals_that_cannot_be_split_count_in_one_campaign(workspace, hire, file):
    hire("봄"), hire("여름", "2025-06-01")
    for name, last, won in (("봄", "03-31", 10_000), ("여름", "06-30", 40_000)):
        import_sales(workspace, name, [file(f"기간,블로그,매출\n2025-03-01~2025-{last},alpha,{won}\n")])
        import_sales(workspace, name, [file("블로그,매출\nbeta,7000\n")])
    assert sales(workspace, "봄") == {"alpha": (None, None, 10_000), "beta": (None, None, 7_000)}
    summer = report(workspace, "여름")
    assert summer.totals["revenue"] is None
    assert [row["reason"] for row in summer.unmatched] == ["straddles", "elsewhere"]


def test_coupon_orders_alone_leave_link_sellers_unknown(workspace, hire, file):
    code = hire("봄", shop_url=SHOP)
    set_coupon(workspace, "봄", "alpha", "alpha10")
    imported(workspace, file("주문번호,쿠폰코드,결제금액\n1,ALPHA10,5000\n"))
    found = report(workspace, "봄")
    assert [(row["orders"], row["advice"]) for row in found.rows] == [(1, "unproven"), (None, "unproven")]
    assert "by link are unknown" in english(found.notes[-1])
    imported(workspace, file(f"주문번호,nt_detail,결제금액\n2,{code}_alpha,5000\n"))
    assert [(row["orders"], row["advice"]) for row in report(workspace, "봄").rows] == [(2, "no"), (0, "no")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("nt_detail,유입수,산 횟수\n{},10,2\n", "no column of orders"),
        ("nt_detail,유입수,결제수\n{},10,0\nother,5,1\n", "not one paid order"),
        ("주문번호,nt_detail,주문상태\n1,{},입금대기\n2,,결제완료\n", "not one paid order"),
        ("nt_detail,유입수,결제수\n{0},10,0\n{0}2,10,1\n", None),
    ],
)
def test_a_file_with_our_tags_and_no_order_says_so(workspace, hire, file, cli, text, said):
    told = cli("campaign", "sales", "봄", file(text.format(f"{hire('봄')}_alpha"))).err
    assert said in told if said else "tracking links" not in told


def test_a_file_that_cannot_be_read_clears_nothing(workspace, hire, file, cli):
    imported(workspace, file(f"nt_detail,유입수\n{hire('봄')}_alpha,10\n"))
    assert cli("campaign", "sales", "봄", "--clear", file("가,나\n1,2\n")).code == 1
    assert cli("campaign", "sales", "봄", "--clear", "--dry-run", file("블로그,클릭\nalpha,3\n")).code == 0
    assert sales(workspace, "봄")["alpha"][0] == 10


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("case", "rows"),
    [
        ("01", [(200, 6, 120_000, None, None)]),
        ("02", [(200, 6, 120_000, None, None), (100, 3, 60_000, None, None)]),
        ("03", [(200, 6, 120_000, 20_000, 1)]),
    ],
)
def test_the_reported_files(workspace, corpus, case, rows):
    imported(workspace, *sorted((corpus.parent / "cases").glob(f"{case}-*/*.xlsx")))
    assert exported(workspace, "clicks", "orders", "revenue", "refunds", "refunded_orders") == rows
