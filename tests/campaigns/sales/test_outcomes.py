from datetime import date

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from ipsomun.campaigns.books.coupons import set_coupon
from ipsomun.campaigns.posts.claims import give_post
from ipsomun.campaigns.sales.importing import clear_sales, import_sales
from ipsomun.campaigns.sales.reports import report
from ipsomun.collecting.imports import import_files
from ipsomun.warehouse.outcomes import settled_outcomes
from ipsomun.warehouse.tables.outcomes import outcomes
from scoring.campaigns.counting import settle
from tests.refusals import english


def imported(workspace, *paths, **options):
    reports = import_files(workspace, "outcomes", paths, **options)
    assert [each.error for each in reports] == [None] * len(paths)
    return reports


def sales(workspace, name):
    return {
        row["blog_id"]: (row["clicks"], row["orders"], row["revenue"]) for row in report(workspace, name).rows
    }


def test_a_smart_store_export_adds_devices_and_lists_other_channels(database, workspace, hire, file):
    code = hire("봄")
    export = file(
        "채널속성,nt_source,nt_detail,유입수,결제수(마지막클릭 기준),"
        "결제금액(마지막클릭 기준),결제수(+14일 기여도추정)\n"
        "전체,,,175,6,150000,9\n"
        f"전체,naver.blog,{code}_alpha,100,4,100000,7\n"
        f"모바일,naver.blog,{code}_alpha,70,3,75000,5\n"
        f'PC,naver.blog,{code}_alpha,30,1,"25,000",2\n'
        "PC,instagram,story,75,2,50000,2\n"
    )
    imported(workspace, export)
    assert imported(workspace, export)[0].unchanged == 4
    assert sales(workspace, "봄") == {"alpha": (100, 4, 100_000), "beta": (None, None, None)}
    assert [(row["subject"], row["clicks"]) for row in report(workspace, "봄").unmatched] == [("story", 75)]


def test_an_order_counts_once_through_link_and_coupon_and_across_campaigns(workspace, hire, file):
    spring, _ = hire("봄"), hire("여름")
    set_coupon(workspace, "여름", "beta", "beta10")
    by_link = file(
        "주문번호,상품주문번호,utm_content,결제금액,수취인명,주소\n"
        f"2025030112345678,1,{spring}_alpha,20000,가나다,가상시\n2025030112345678,2,{spring}_alpha,20000,가나다,가상시\n"
    )
    by_coupon = file(
        "주문번호,쿠폰코드,결제금액\n2025030112345678,BETA10,40000\n2025030187654321,beta10,15000\n"
    )
    imported(workspace, by_coupon, by_link)
    assert sales(workspace, "봄") == {"alpha": (None, 1, 40_000), "beta": (None, 0, 0)}
    assert sales(workspace, "여름") == {"alpha": (None, 0, 0), "beta": (None, 1, 15_000)}
    stored = str(workspace.warehouse.rows(sa.select(outcomes)))
    assert not any(private in stored for private in ("가나다", "가상시", "2025030112345678"))


def test_refunds_come_off_however_they_are_written(workspace, hire, file):
    tag = f"{hire('봄')}_alpha"
    header = "주문번호,nt_detail,상품명,주문상태,결제금액\n"
    first = file(header + "".join(f"A{n},{tag},칼림바,결제완료,30000\n" for n in range(1, 6)))
    later = file(
        f"{header}A1,{tag},칼림바,취소완료,30000\nA2,,칼림바,,-30000\nA3,,칼림바,,-5000\n"
        f"A4,{tag},칼림바,반품 철회,30000\nA6,{tag},칼림바,입금대기,30000\n"
    )
    assert imported(workspace, later, first)[0].rejected == 1
    assert sales(workspace, "봄")["alpha"] == (None, 3, 85_000)


def test_an_order_total_repeated_on_each_line_is_not_added_up(workspace, hire, file):
    tag = f"{hire('봄')}_alpha"
    imported(
        workspace,
        file(f"주문번호,nt_detail,상품명,총 결제금액\nA1,{tag},칼림바,45000\nA1,{tag},악보,45000\n"),
    )
    assert sales(workspace, "봄")["alpha"] == (None, 1, 45_000)


def test_days_weeks_and_totals_to_date_are_not_added_to_one_another(workspace, hire, file):
    tag = f"{hire('봄')}_alpha"
    imported(
        workspace,
        file(f"날짜,nt_detail,유입수\n2025-03-01,{tag},10\n2025-03-02,{tag},20\n2025-03-09,{tag},5\n"),
        file(f"기간,nt_detail,유입수\n2025.03.01~2025.03.07,{tag},50\n"),
        file(f"nt_detail,유입수\n{tag},40\n"),
    )
    assert sales(workspace, "봄")["alpha"] == (55, None, None)


def test_a_row_by_blogger_goes_to_one_campaign_or_is_listed(workspace, hire, file):
    hire("봄"), hire("여름", "2025-06-01")
    undated = file("블로그,클릭\nbeta,7\n")
    imported(workspace, file("날짜,블로그,클릭\n2025-03-05,alpha,10\n2025-06-05,alpha,30\n"), undated)
    assert [sales(workspace, name)["alpha"][0] for name in ("봄", "여름")] == [10, 30]
    assert [row["reason"] for row in report(workspace, "봄").unmatched] == ["several_campaigns"]
    import_sales(workspace, "봄", [undated])
    assert [sales(workspace, name)["beta"][0] for name in ("봄", "여름")] == [7, None]
    assert clear_sales(workspace, "봄") == 2
    assert [sales(workspace, name)["alpha"][0] for name in ("봄", "여름")] == [None, 30]


def test_columns_can_be_named_and_only_the_campaigns_post_counts(workspace, hire, file):
    hire("봄")
    give_post(workspace, "봄", "https://blog.naver.com/alpha/223000000001")
    export = file("어디,몇 번,votes\nalpha.223000000001,12,3\nalpha.221000000009,900,\n")
    imported(workspace, export, columns={"url": "어디", "clicks": "몇 번"})
    assert sales(workspace, "봄")["alpha"][0] == 12
    assert [row["reason"] for row in report(workspace, "봄").unmatched] == ["other_post"]
    with workspace.warehouse.read() as connection:
        found = [
            (row["log_no"], row["clicks"], row["would_buy_votes"]) for row in settled_outcomes(connection)
        ]
    assert found == [("221000000009", 900, None), ("223000000001", 12, 3)]


def test_an_amount_with_a_thousands_point_is_not_taken_for_a_small_one(workspace, file):
    [found] = imported(workspace, file("블로그;매출\nalpha;30.000\n"))
    assert "thousands" in english(found.rejections[0].reason)


def test_bad_rows_are_rejected_without_quoting_people(workspace, file):
    [found] = imported(
        workspace, file("블로그,주문번호,클릭\n가나다,,3\nalpha,2.02503E+15,\nalpha,,-4\nalpha,,\n")
    )
    assert (found.read, found.rejected) == (4, 4)
    assert "가나다" not in str(found.rejections)


@given(st.lists(st.integers(0, 50), min_size=1, max_size=12), st.data())
def test_no_set_of_overlapping_exports_exceeds_the_truth(daily, data):
    days = st.integers(0, len(daily) - 1)
    spans = [sorted(pair) for pair in data.draw(st.lists(st.tuples(days, days), max_size=8))]
    spans += [(day, day) for day in range(len(daily))]
    blank = dict.fromkeys([*outcomes.c.keys(), "is_listed", "labels"])
    reports = [
        blank
        | {
            "first_day": date(2025, 3, 1 + a),
            "last_day": date(2025, 3, 1 + b),
            "clicks": sum(daily[a : b + 1]),
        }
        for a, b in spans
    ]
    assert settle(reports)["clicks"] == sum(daily)


@pytest.mark.corpus
def test_the_real_files(workspace, corpus):
    names = "revu_report.xlsx", "post_urls_cp949.csv", "clicks.csv"
    reports = imported(workspace, *(corpus / "files" / "campaign" / name for name in names))
    assert [(each.read, each.rejected) for each in reports] == [(20, 0), (69, 0), (175, 4)]
    with workspace.warehouse.read() as connection:
        assert max(row["clicks"] or 0 for row in settled_outcomes(connection)) == 6867
