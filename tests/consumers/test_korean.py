"""With Korean chosen, every refusal, note and reason of the commands, pages and downloads is Korean."""

import io

import openpyxl
import pytest

from crawlers.records.consumer import Brand, Opinion
from crawlers.records.shop import Review
from ipsomun.consumers.brand_fit import brand_fit
from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.demo.consumers import seed_consumers
from ipsomun.warehouse.records import store_records
from tests.refusals import TERMINAL_TALK, assert_korean, korean_page, refusal
from tests.web.hosting import Browser, parsed, text_of

JSONL = ("--format", "jsonl")


@pytest.fixture(autouse=True)
def in_korean(home, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")


@pytest.fixture
def says(cli):
    def check(expected, *arguments, code=0):
        ran = cli(*arguments)
        assert ran.code == code and expected in ran.err, ran.err
        for line in ran.err.splitlines():
            assert_korean(line)
        return ran

    return check


@pytest.fixture
def opinions(workspace):
    brands = [
        Brand(brand="물빛담", tags=["보습"]),
        Brand(brand="Dr. Jart", tags=["미백"]),
        Brand(brand="빈칸", description="."),
    ]
    texts = {"하나": "보습이 정말 좋아요", "두리": "오늘은 등산을 했다"}
    posts = [Opinion(user=user, opinion_id="1", text=text) for user, text in texts.items()]
    store_records(workspace.warehouse, [*brands, *posts])


def assert_for_a_page(text):
    assert_korean(text)
    assert not TERMINAL_TALK.search(text), text


def test_an_empty_warehouse(says, workspace, tmp_path):
    says("리뷰나 소비자의 글이 없습니다", "consumers", "refresh", code=1)
    says("아직 소비자 분석 결과가 없습니다", "consumers", "list", code=1)
    says("consumer 폴더가 없습니다", "evaluate", "consumers", "--data", tmp_path, code=1)
    browser = Browser(workspace, language="ko")
    for path in ("brand", "user", "audience.xlsx"):
        assert_for_a_page(text_of(browser.get(f"/consumers/{path}", 400, name="하나")))
    with refusal("No tags are known") as caught:
        brand_fit(workspace, "물빛담", [])
    assert_for_a_page(korean_page(caught.value.note))


def test_commands_on_a_few_opinions(says, opinions):
    refreshed = says("제품을 추천하지 못했습니다", "consumers", "refresh")
    for line in refreshed.out.splitlines():
        assert_korean(line)
    says("이미 최신", "consumers", "refresh")
    says("리뷰가 너무 적습니다", "evaluate", "consumers", code=1)
    says("지정한 태그: 보습", "consumers", "audience", "물빛담")
    says("언급한 사용자가 없습니다", "consumers", "audience", "Dr. Jart")
    says("태그가 없고", "consumers", "audience", "빈칸", code=1)
    says("혹시 ‘Dr. Jart’", "consumers", "audience", "Dr. Jarte", code=1)
    says("세찌 사용자가 없습니다", "consumers", "brands", "세찌", code=1)
    says("가려진 이름", "consumers", "recommend", "하**", code=1)
    says("새로운 제품이 없습니다", "consumers", "recommend", "하나")
    says("기준을 넘는 규칙이 없습니다", "consumers", "rules")
    says("장바구니로 묶을 리뷰가 없습니다", "consumers", "rules", "--longest", "2", code=1)


def test_a_user_who_points_to_no_brand(says, workspace):
    store_records(workspace.warehouse, [Opinion(user="두리", opinion_id="1", text="오늘은 등산을 했다")])
    says("브랜드와 이어지는 내용을 찾지 못했습니다", "consumers", "brands", "두리")


def test_pages_and_downloads_on_a_few_opinions(workspace, opinions):
    refresh_consumers(workspace)
    browser = Browser(workspace, language="ko")
    for path, name, expected in [
        ("brand", "Dr. Jart 크림", "Dr. Jart 크림 브랜드가 없습니다"),
        ("audience.xlsx", "빈칸", "태그가 없고"),
        ("user", "세찌", "세찌 사용자가 없습니다"),
        ("user", "하**", "가려진 이름"),
    ]:
        text = text_of(browser.get(f"/consumers/{path}", 400, name=name))
        assert expected in text
        assert_for_a_page(text)
    assert_for_a_page(text_of(browser.get("/consumers/trials"), "main .notice"))
    assert "좋게 말함: 보습" in text_of(browser.get("/consumers/brand", name="물빛담"))
    book = openpyxl.load_workbook(io.BytesIO(browser.get("/consumers/audience.xlsx", name="물빛담").content))
    header, row = book.active.values
    assert (header[-1], row[-1]) == ("이유", "좋게 말함: 보습")


def test_reasons_follow_the_reader_and_views_stay_english(says, cli, workspace):
    seed_consumers(workspace, shoppers=40)
    refresh_consumers(workspace)
    rows = says("취향이 가장 비슷한", "consumers", "brands", "shopper001", *JSONL).rows
    rows += says("10개까지 저장", "consumers", "recommend", "shopper001", "--top", "11", *JSONL).rows
    page = parsed(Browser(workspace, language="ko").get("/consumers/user", name="shopper001"))
    assert sorted(cell.text() for cell in page.css("td.prose")) == sorted(row["reason"] for row in rows)
    for row in rows:
        assert_for_a_page(row["reason"])
    says("상위 1개", "consumers", "rules", "--top", "1")
    with workspace.warehouse.read() as connection:
        query = "SELECT reason FROM brand_preferences WHERE basis = 'observed'"
        assert connection.exec_driver_sql(query).scalar().startswith("Wrote of it")


def test_rules_that_explode_in_a_refresh(says, workspace):
    reviews = [
        Review(shop="shop", review_id=f"{user}{number}", reviewer=user, product=f"제품 {number}", rating=5)
        for user in ("하나", "두리", "세찌")
        for number in range(30)
    ]
    store_records(workspace.warehouse, reviews)
    assert "시험하지 못했습니다" in says("제품 규칙을 만들지 못했습니다", "consumers", "refresh").err
    assert_for_a_page(text_of(Browser(workspace, language="ko").get("/consumers/trials"), "main .notice"))
    says("지지도를 높이거나", "consumers", "rules", "--min-support", "0.5", code=1)
    says("0보다 크고 1 이하", "consumers", "rules", "--min-support", "2", code=1)


def test_files_of_baskets_and_saved_pages(says, cli, tmp_path):
    path = tmp_path / "baskets.csv"
    for rows, expected in [("1,차\n2,\n", "3행: 주문번호와 상품을"), ('1,차\n2,"잼\n', "3행: ")]:
        path.write_text(f"주문번호,상품\n{rows}", encoding="utf-8")
        says(expected, "consumers", "rules", "--baskets", path, code=1)
    says("없는.html", "consumers", "describe", "물빛담", tmp_path / "없는.html", code=1)
    (page := tmp_path / "page.html").write_text("<p>보습 크림</p>", encoding="utf-8")
    assert cli("consumers", "describe", "물빛담", page).out.startswith("물빛담의 태그: 보습")
