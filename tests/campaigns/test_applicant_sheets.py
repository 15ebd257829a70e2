from io import BytesIO

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

from crawlers.files.kinds.campaigns.applicant_columns import FormMatcher
from crawlers.files.kinds.campaigns.applicants import MOST_APPLICANTS, read_applicants
from ipsomun.campaigns.books.fees import set_fees
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.applicants import applicant_rows, choose, sheet_rows
from ipsomun.campaigns.choosing.own_sheet import annotated_sheet
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.operations.forget import forget
from tests.refusals import korean_page, refusal

SHEET = """3월 블로그 체험단 신청자
배송 전에 주소 확인

이름,연락처,주소,운영 중인 블로그 주소를 적어 주세요,희망 원고료
가나다,010-0000-0001,가상시 없는로 1,https://blog.naver.com/Alpha,5만원
라마바,010-0000-0002,가상시 없는로 2,m.blog.naver.com/beta/223000000001,제품만
사아자,010-0000-0003,가상시 없는로 3,https://blog.naver.com/PostView.naver?blogId=gamma&logNo=1,협의
가나다,010-0000-0001,가상시 없는로 1,alpha,7만원

차카타,010-0000-0004,가상시 없는로 4,https://instagram.com/delta,
파하가,010-0000-0005,가상시 없는로 5,010-0000-0005,
=1+1,010-0000-0006,가상시 없는로 6,,
나다라,010-0000-0007,가상시 없는로 7,https://naver.me/abc,
"""
STATES = [
    *((5, "waiting"), (6, "waiting"), (7, "waiting"), (8, "duplicate")),
    *((10, "not_naver_blog"), (11, "not_naver_blog"), (12, "no_address"), (13, "short_link")),
]


@pytest.fixture
def sheet(tmp_path, workspace):
    create_campaign(workspace, "봄", product="칼림바", budget="200만원", places=2, product_cost=10_000)
    path = tmp_path / "신청자.csv"
    path.write_text(SHEET, "cp949")
    return path


def written(tmp_path, text):
    (tmp_path / "list.csv").write_text(text)
    return tmp_path / "list.csv"


def test_every_row_is_accounted_for_and_a_second_upload_doubles_nothing(database, workspace, sheet):
    for _ in range(2):
        assert load_applicants(workspace, "봄", sheet).report.read == 8
        assert [(row["row_number"], row["state"]) for row in sheet_rows(workspace, "봄")] == STATES
        costs = {row["blog_id"]: row["cost"] for row in applicant_rows(workspace, "봄")}
        assert costs == {"alpha": 60_000, "beta": 10_000, "gamma": None}


@pytest.mark.parametrize("database", ["sqlite"])  # It searches the warehouse's file.
def test_nothing_personal_is_stored_or_shown(database, workspace, sheet, cli, home):
    ran = cli("campaign", "applicants", "봄", sheet, "--no-crawl")
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert ran.code == 0
    assert b"gamma" in kept
    for private in ("가나다", "010-0000", "없는로"):
        assert private.encode() not in kept
        assert private not in ran.out + ran.err


@pytest.mark.parametrize("columns", [None, {"blog": "블로그"}])
def test_a_sheet_with_no_blogs_is_refused_without_quoting_it(tmp_path, columns):
    with refusal("--column") as caught:
        read_applicants(
            written(tmp_path, "가나다,가상시 없는로 1\n라마바,가상시 없는로 2\n"), FormMatcher(columns or {})
        )
    assert "가나다" not in str(caught.value.note)


@pytest.mark.parametrize(
    ("text", "fee"),
    [
        ("alpha\nbeta\n", None),
        ("가나다,blog.naver.com/alpha\n라마바,blog.naver.com/beta\n", None),
        ("이름,주소,원고료(만원)\n가나다,blog.naver.com/alpha,3\n라마바,blog.naver.com/beta,\n", 30_000),
        ("블로그 ID;원고료\nalpha;30000\nbeta;\n", 30_000),
    ],
)
def test_the_blogs_are_found_whatever_the_header(tmp_path, text, fee):
    found = read_applicants(written(tmp_path, text)).applications
    assert [(each.blog_id, each.fee) for each in found] == [("alpha", fee), ("beta", None)]


def test_too_many_applicants_are_refused(tmp_path):
    with refusal("Split the campaign"):
        read_applicants(written(tmp_path, "blog\n" + "alpha\n" * (MOST_APPLICANTS + 1)))


def test_choices_and_agreed_fees_outlast_a_later_sheet(workspace, sheet, tmp_path):
    load_applicants(workspace, "봄", sheet)
    choose(workspace, "봄", "blog.naver.com/gamma", "pin")
    set_fees(workspace, "봄", {"gamma": "4만원"})
    later = written(tmp_path, "블로그,원고료\ngamma,협의\nomega,\n")
    load_applicants(workspace, "봄", later)
    assert len(applicant_rows(workspace, "봄")) == 4
    load_applicants(workspace, "봄", later, replace=True)
    rows = applicant_rows(workspace, "봄")
    assert [(row["blog_id"], row["choice"], row["fee"]) for row in rows] == [
        ("gamma", "pin", 40_000),
        ("omega", None, 0),
    ]


def test_a_forgotten_blogger_is_not_stored_again(workspace, sheet):
    load_applicants(workspace, "봄", sheet)
    forget(workspace, "alpha")
    load_applicants(workspace, "봄", sheet)
    assert [row["state"] for row in sheet_rows(workspace, "봄")].count("forgotten") == 2
    assert "alpha" not in [
        row["blog_id"] for row in sheet_rows(workspace, "봄") + applicant_rows(workspace, "봄")
    ]


def test_a_csv_comes_back_with_its_title_and_its_text_as_text(workspace, sheet):
    load_applicants(workspace, "봄", sheet)
    back = openpyxl.load_workbook(BytesIO(annotated_sheet(workspace, "봄", sheet, korean_page))).active
    assert back["A1"].value == "3월 블로그 체험단 신청자"
    assert [back[cell].value for cell in ("G4", "B5", "F5", "G8")] == [
        "상태",
        "010-0000-0001",
        "alpha",
        "5행과 중복",
    ]
    assert (back["A12"].value, back["A12"].data_type) == ("=1+1", "s")


def test_a_workbook_comes_back_with_its_formats_and_other_worksheets(workspace, sheet, tmp_path):
    own = openpyxl.Workbook()
    own.active.append(["메모"])
    listed = own.create_sheet("신청")
    listed["B3"], listed["C3"], listed["B4"], listed["C4"] = "블로그", "합", "beta", "=1+1"
    listed["B4"].font = openpyxl.styles.Font(italic=True)
    own.save(tmp_path / "own.xlsx")
    load_applicants(workspace, "봄", tmp_path / "own.xlsx")
    back = openpyxl.load_workbook(
        BytesIO(annotated_sheet(workspace, "봄", tmp_path / "own.xlsx", korean_page))
    )
    assert back.sheetnames == own.sheetnames
    assert back["신청"]["B4"].font.italic
    assert [back["신청"][cell].value for cell in ("C4", "E3", "E4")] == ["=1+1", "상태", "검토 대기"]


@pytest.mark.parametrize(
    "text",
    [
        "블로그,원하시는 금액을 적어 주세요\nalpha,5만원\n",
        "블로그,포스팅 단가\nalpha,50000\n",
        "블로그,1건당 희망 비용은 얼마인가요?\nalpha,5만원입니다\n",
        "블로그,희망 원고료 (배송비 포함)\nalpha,5만원\n",
        "성함을 적어 주세요,URL (예: https://blog.naver.com/example),원고료\n가,blog.naver.com/alpha,5만원\n",
        "예) blog.naver.com/example 형식,원고료\nblog.naver.com/alpha,5만원\n",
        "이름,https://blog.naver.com/아이디,원고료\n가,blog.naver.com/alpha,5만원\n",
        "블로그,원고료 입금 계좌,단가\nalpha,12345678,5만원\n",
        "블로그,원고료 받으실 계좌번호,희망 원고료,원고료 지급 동의\nalpha,12345678,5만원,예\n",
        "추천인 블로그 주소,블로그 ID,원고료\nblog.naver.com/friend,alpha,5만원\n",
        "소개해 주신 분의 블로그,SNS,원고료\nblog.naver.com/friend,blog.naver.com/alpha,5만원\n",
        "블로그,대표 포스팅,원고료\nblog.naver.com/alpha,blog.naver.com/alpha/223000000001,5만원\n",
        "이름,블로그,원고료\n예시) 홍길동,blog.naver.com/example,1만원\n가,alpha,5만원\n",
    ],
)
def test_a_forms_questions_give_the_right_columns(tmp_path, text):
    found = read_applicants(written(tmp_path, text)).applications
    assert [(each.blog_id, each.fee) for each in found if each.blog_id] == [("alpha", 50_000)]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("블로그 주소 1,블로그 주소 2\nblog.naver.com/alpha,blog.naver.com/beta\n", "blog=2"),
        ("블로그,블로그 단가,인스타 단가\nalpha,5만원,9만원\n", "fee=2"),
        ("블로그,조건\nalpha,5만원\n", "fee=2"),
    ],
)
def test_columns_that_fit_alike_get_a_question(tmp_path, text, question):
    with refusal(question):
        read_applicants(written(tmp_path, text))


def test_an_account_is_never_a_fee(tmp_path):
    [found] = read_applicants(written(tmp_path, "블로그,원고료 입금 계좌\nalpha,12345678\n")).applications
    assert (found.fee, found.is_fee_unclear) == (None, False)


@pytest.mark.parametrize("heading", ["원고료", "희망 원고료", "얼마의 비용을 원하세요?"])
def test_a_returned_sheet_is_read_by_its_owners_columns_and_gains_ours_once(
    workspace, sheet, tmp_path, heading
):
    own, returned = written(tmp_path, f"블로그,{heading}\nalpha,5만원\n"), tmp_path / "returned.xlsx"
    load_applicants(workspace, "봄", own)
    book = openpyxl.load_workbook(BytesIO(annotated_sheet(workspace, "봄", own, korean_page)))
    book.active["B2"], book.active["A3"], book.active["B3"] = "7만원", "beta", 30_000
    book.save(returned)
    load_applicants(workspace, "봄", returned)
    assert [row["fee"] for row in applicant_rows(workspace, "봄")] == [70_000, 30_000]
    again = openpyxl.load_workbook(BytesIO(annotated_sheet(workspace, "봄", returned, korean_page))).active
    assert (again.max_column, again["C3"].value, again["L2"].value) == (
        book.active.max_column,
        "beta",
        70_000,
    )
    assert again.auto_filter.ref == again.dimensions


@pytest.mark.parametrize("as_table", [False, True])
def test_the_filter_spans_our_columns(workspace, sheet, tmp_path, as_table):
    own = openpyxl.Workbook()
    for row in (("블로그", "원고료"), ("alpha", 50_000)):
        own.active.append(row)
    if as_table:
        own.active.add_table(Table(displayName="Answers", ref="A1:B2"))
    else:
        own.active.auto_filter.ref = "A1:B2"
    own.save(path := tmp_path / "own.xlsx")
    load_applicants(workspace, "봄", path)
    path.write_bytes(annotated_sheet(workspace, "봄", path, korean_page))
    back = openpyxl.load_workbook(BytesIO(annotated_sheet(workspace, "봄", path, korean_page))).active
    if as_table:
        table, names = back.tables["Answers"], [cell.value for cell in back[1]]
        assert table.ref == table.autoFilter.ref == back.dimensions
        assert table.column_names == names == list(dict.fromkeys(names))
    else:
        assert back.auto_filter.ref == back.dimensions
