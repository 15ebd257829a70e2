from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawlers.money import parse_fee
from ipsomun.campaigns.books.deliveries import mark_paid, mark_shipped
from ipsomun.campaigns.books.fees import set_fees
from ipsomun.campaigns.papers.payouts import payout_of
from ipsomun.campaigns.papers.sheets import courier_sheet, payout_sheet
from ipsomun.campaigns.progress import event_rows, member_rows
from ipsomun.collecting.preview.understanding import Reading
from tests.refusals import korean_page, refusal
from tests.web.hosting import Browser, parsed, text_of

OWN = """봄 체험단 신청서
성함,받는 분 연락처,블로그 주소,이메일 주소,우편번호,제품 받으실 주소 (상세 주소 포함),은행명,계좌번호,예금주
가나다,1000001234,blog.naver.com/alpha,a@example.com,4000,연습시 연습로 1,연습은행,0012345678901234,가나다
=1+1,010 0000 5678,m.blog.naver.com/BETA,b@example.com,12345,연습시 연습로 2,모의은행,111-22-333,라마바
사아자,010-0000-9999,gamma,c@example.com,12345,연습시 연습로 3,모의은행,444-55-666,사아자
"""


@pytest.fixture(autouse=True)
def campaign(hire):
    hire("봄")


def table(content):
    header, *rows = openpyxl.load_workbook(BytesIO(content)).active.values
    lines = [dict(zip(header, row, strict=True)) for row in rows]
    return {line["블로그 ID"]: line for line in lines if line["블로그 ID"]}


@pytest.fixture
def parcels(workspace, file):
    def run(text=OWN, bloggers=(), **columns):
        joined = courier_sheet(workspace, "봄", file(text), korean_page, bloggers, Reading(columns=columns))
        return table(joined.workbook)

    return run


@pytest.fixture
def fees(workspace, file):
    return lambda text=OWN: table(
        payout_sheet(workspace, "봄", file(text), korean_page, everyone=True).workbook
    )


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("5만원", (50_000, 50_000, 0, 1_500, 150, 48_350)),
        ("33,333원", (33_333, 33_333, 0, 990, 90, 32_253)),
        ("10만원 3.3% 공제 후", (103_410, 103_410, 0, 3_100, 310, 100_000)),
        ("10만원 VAT 별도", (110_000, 100_000, 10_000, 0, 0, 110_000)),
        ("10만원 VAT 포함", (100_000, 90_910, 9_090, 0, 0, 100_000)),
    ],
)
def test_a_fee_parts_into_tax_and_a_transfer(typed, amounts):
    assert payout_of(*parse_fee(typed)) == amounts


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(1_000, 9 * 10**7))
def test_a_blogger_gets_the_very_amount_that_was_promised(won):
    assert payout_of(*parse_fee(f"{won}원 3.3% 공제 후")).transfer == won
    assert payout_of(*parse_fee(f"{won}원 VAT 별도")).supply == won


def test_the_couriers_sheet_has_those_not_yet_shipped_to(workspace, parcels):
    lines = parcels()
    assert list(lines["alpha"].values()) == [
        *("가나다", "010-0000-1234", "04000", "연습시 연습로 1", "칼림바", 1, "alpha", None)
    ]
    assert (set(lines), lines["beta"]["받는 분"]) == ({"alpha", "beta"}, "=1+1")
    mark_shipped(workspace, "봄", ["alpha"])
    assert list(parcels()) == ["beta"]
    with refusal("alpha"):
        parcels(bloggers=["alpha"])


def test_numbers_stay_text(workspace, file):
    for step, options, letters in ((courier_sheet, {}, "ABC"), (payout_sheet, {"everyone": True}, "BD")):
        content = step(workspace, "봄", file(OWN), korean_page, **options).workbook
        sheet = openpyxl.load_workbook(BytesIO(content)).active
        cells = [sheet[f"{letter}{row}"] for letter in letters for row in (2, 3)]
        assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


def test_the_payout_sheet_agrees_with_the_books(workspace, fees):
    set_fees(workspace, "봄", {"alpha": "10만원 VAT 별도"})
    mark_paid(workspace, "봄", ["beta"], "2만원")
    lines = fees()
    assert [lines["alpha"][name] for name in ("계좌번호", "부가세", "이체할 금액")] == [
        "0012345678901234",
        10_000,
        110_000,
    ]
    assert [lines["beta"][name] for name in ("이미 지급", "소득세", "지방소득세", "이체할 금액")] == [
        20_000,
        900,
        90,
        29_010,
    ]
    assert (
        lines["합계"]["이번 지급(세전)"] == sum(row["due"] for row in member_rows(workspace, "봄")) == 140_000
    )
    mark_paid(workspace, "봄", ["alpha"])
    assert list(fees()) == ["beta", "합계"]


def test_what_the_file_leaves_in_doubt_is_left_blank_and_named(fees):
    lines = fees("블로그,계좌 정보,사업자등록번호\nalpha,연습 111-222,000-00-00000\nalpha,연습 333-444,\n")
    assert lines["alpha"]["계좌번호"] is None and "2, 3행" in lines["alpha"]["확인할 점"]
    assert "VAT" in lines["alpha"]["확인할 점"] and "파일에 없" in lines["beta"]["확인할 점"]
    lines = fees("블로그,계좌\nalpha,1.10123E+11\nbeta,111-222\nbeta,111222\nbeta,\n")
    assert lines["alpha"]["계좌번호"] is None and "엑셀" in lines["alpha"]["확인할 점"]
    assert lines["beta"]["계좌번호"] == "111-222"


def test_columns_are_found_or_asked_for(parcels):
    header = "이름,수령인,추천인 연락처,연락처,블로그,집 주소,회사 주소,블로그 단가,인스타 단가"
    text = f"{header}\n가,나,010-0000-1111,010-0000-2222,alpha,집,회사,5만원,6만원\n"
    with refusal("집 주소, 회사 주소.*street=6"):
        parcels(text)
    assert list(parcels(text, street="회사 주소")["alpha"].values())[:3] == ["나", "010-0000-2222", "회사"]
    with refusal("--column street="):
        parcels("이름,연락처,주소\n가,010-0000-1111,https://blog.naver.com/alpha\n")


def test_a_flats_number_is_not_taken_for_an_address(parcels):
    start = "이름,본인 명의 휴대폰,블로그,상세 주소\n가,010-0000-1111,alpha,"
    assert parcels(start + "연습시 연습로 1")["alpha"]["배송 주소"] == "연습시 연습로 1"
    with refusal("--column street="):
        parcels(start + "101동 202호")


def test_the_commands_store_nothing_of_the_file(cli, workspace, file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    own, out = folder / "신청.csv", folder / "out.xlsx"
    own.write_text(OWN, "cp949")
    assert "--all" in cli("campaign", "payout", "봄", own, "--out", out).err and not out.exists()
    said = cli("campaign", "payout", "봄", own, "beta", "--out", out).err
    assert list(table(out.read_bytes())) == ["beta", "합계"] and "48,350" in said
    said += cli("campaign", "courier", "봄", own, "--out", out).err
    assert "campaign shipped '봄' alpha beta" in said
    stored = b"".join(path.read_bytes() for path in workspace.home.rglob("*") if path.is_file())
    for private in ("가나다", "연습로", "0000-1234", "111-22-333"):
        assert private.encode() not in stored + said.encode()


def test_the_page_makes_the_sheets_and_records_each_event_once(workspace):
    browser, files = Browser(workspace, language="ko"), {"sheet": ("신청.csv", OWN.encode())}
    shown = parsed(browser.get("/campaign/sending", name="봄"))
    ticks = [box.attributes["value"] for box in shown.css("#courier [name=id][checked]")]
    assert len(ticks) == 2 and not shown.css("#payout [name=id][checked]")
    assert len(table(browser.post("/campaign/sending/courier", files, name="봄", id=ticks).content)) == 2
    named = browser.post("/campaign/sending/payout", files, name="봄", id=ticks[0], columns="예금주=성함")
    assert table(named.content)["alpha"]["예금주"] == "가나다"
    browser.post("/campaign/sending/paid", status=400, name="봄")
    set_fees(workspace, "봄", {"beta": "6만원"})
    assert "60,000" in text_of(browser.post("/campaign/sending/paid", status=400, name="봄", id=ticks))
    for _ in range(2):
        browser.post("/campaign/sending/shipped", name="봄", id=ticks, day="2025-03-02")
        after = browser.post("/campaign/sending/paid", name="봄", id=ticks[0])
    done = [(row["event"], row["blog_id"]) for row in event_rows(workspace, "봄")][-3:]
    assert done == [("shipped", "alpha"), ("shipped", "beta"), ("paid", "alpha")]
    assert "₩50,000" in text_of(after, "#totals") and "₩58,020" in text_of(after, "#totals")
