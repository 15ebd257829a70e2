import io

import openpyxl

from tests.web.hosting import Browser, parsed
from tests.web.sample import PRODUCT


def first_row(content):
    heads, cells, *_ = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    return {head.value: cell for head, cell in zip(heads, cells, strict=True)}


def test_workbooks_hold_dates_percentages_and_the_readers_words(ranked):
    browser = Browser(ranked, language="ko")
    row = first_row(browser.get("/ranking.xlsx", product=PRODUCT, sort="-sponsored_share").content)
    assert row["데이터 기준일"].value.isoformat() == "2025-06-01T00:00:00"
    assert 0 < row["협찬 비율"].value <= 1 and row["협찬 비율"].number_format == "0%"
    assert row["섭외 가능"].value == "예"

    found = first_row(browser.get("/search.xlsx", q=PRODUCT, show="posts").content)
    assert any(cell.is_date for cell in found.values())

    brand = parsed(browser.get("/consumers")).css_first("tbody a").text()
    audience = first_row(browser.get("/consumers/audience.xlsx", name=brand).content)
    assert {"예", "아니요"} & {cell.value for cell in audience.values()}


def test_an_exported_workbook_holds_korean_time_as_a_date(ranked, cli, tmp_path):
    cli("export", "posts", "--out", tmp_path / "posts.xlsx")
    row = first_row((tmp_path / "posts.xlsx").read_bytes())
    assert row["posted_at"].value.isoformat() == "2025-06-01T00:00:00"
