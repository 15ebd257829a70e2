import itertools

import pytest

from scoring.consumers.product_brands import BrandNames
from tests.web.hosting import Browser, parsed

BRANDS = BrandNames(["가온", "가온랩", "다솜결(Dasom)", "Blue Fern", "물", "누리담"])
REVIEWS = """상품명,작성자,별점,리뷰내용
누리담 수분 크림,minji,5,촉촉해서 좋아요
진정 토너,sora,4,순하고 촉촉해요
"""


@pytest.mark.parametrize(
    ("product", "brand"),
    [
        ("가온 수분 크림", "가온"),
        ("가온 랩 선크림", "가온랩"),
        ("[1+1 특가] 다솜결 토너 (+누리담 샘플)", "다솜결(Dasom)"),
        ("DASOM toner 200ml", "다솜결(Dasom)"),
        ("[누리담] 기모 후드티, 4XL", "누리담"),
        ("누리담수분크림 50ml", "누리담"),
        ("NEW 누리담 토너", "누리담"),
        ("Night cream by BlueFern", "Blue Fern"),
        ("누리담비 토너", None),
        ("Dasomething toner", None),
        ("깊은 물 에센스", None),
        ("누리담 호환 필터", None),
        ("Case for Blue Fern", None),
        ("세트 누리담 토너 다솜결 크림", None),
        ("[]", None),
    ],
)
def test_the_brand_in_a_name(product, brand):
    assert BRANDS.brand_in(product) == brand


@pytest.fixture
def load(cli, tmp_path):
    def run(kind, content):
        (tmp_path / "file.csv").write_text(content)
        return cli("import", kind, tmp_path / "file.csv", "--format", "jsonl").rows[0]["import_id"]

    return run


@pytest.fixture
def brands(cli):
    return lambda: {
        row["product"]: row["brand"] for row in cli("export", "reviews", "--format", "jsonl").rows
    }


FILES = [
    ("reviews", REVIEWS),
    ("brands", "브랜드,태그\n누리담,촉촉\n"),
    ("reviews", "쇼핑몰,상품명,브랜드\n쿠팡,진정토너,가온\n"),
]


@pytest.mark.parametrize("files", list(itertools.permutations(FILES))[::2])
def test_a_brand_sheet_or_another_shops_table_joins_in_any_order(load, brands, files):
    for file in files:
        load(*file)
    assert brands() == {"누리담 수분 크림": "누리담", "진정 토너": "가온"}


@pytest.mark.usefixtures("database")
def test_customers_are_no_prospects_and_an_undo_parts_them_again(load, cli, brands):
    load(*FILES[0])
    sheet = load(*FILES[1])
    assert [row["text_count"] for row in cli("consumers", "list", "--format", "jsonl").rows] == [1]
    assert [
        row["user"] for row in cli("consumers", "audience", "누리담", "--new", "--format", "jsonl").rows
    ] == ["sora"]
    assert [row["basis"] for row in cli("consumers", "products", "--format", "jsonl").rows] == [
        None,
        "in_name",
    ]
    cli("imports", "undo", sheet)
    assert set(brands().values()) == {None}


def test_a_person_overrules_even_a_stated_brand_and_the_results_follow(load, cli, brands):
    load("reviews", "상품명,브랜드,별점,리뷰내용\n진정 토너,가온,4,순해요\n")
    assert cli("consumers", "refresh").code == 0
    assert cli("correct", "brand", "진정토너", "누리담").code == 0
    assert [row["brand"] for row in cli("consumers", "list", "--format", "jsonl").rows] == ["누리담"]
    cli("correct", "brand", "진정토너", "--none")
    assert brands() == {"진정 토너": None}
    cli("correct", "brand", "진정토너", "--undo")
    assert brands() == {"진정 토너": "가온"}
    assert "진정 토너" in cli("correct", "brand", "진정 토노", "가온").err


def test_the_page_corrects_a_brand(load, cli, brands, workspace):
    load(*FILES[0])
    cli("consumers", "refresh")
    browser = Browser(workspace, language="ko")
    page = parsed(browser.post("/consumers/products", product="진정 토너", brand=" 가온 ", search="진정"))
    assert [box.attributes["value"] for box in page.css("[name=brand]")] == ["가온"]
    assert brands()["진정 토너"] == "가온"


@pytest.mark.corpus
def test_olive_youngs_files_for_one_product_join_the_brands_of_its_tables(cli, corpus):
    folder = corpus / "files" / "reviews"
    files = sorted(folder.glob("oliveyoung_per_product/닥터지*.csv"))
    cli("import", "reviews", *files, folder / "oliveyoung_matrix" / "table2_cream_basic.csv")
    assert {row["brand"] for row in cli("consumers", "products", "--format", "jsonl").rows} == {"닥터지"}


def test_a_corrected_table_holds_over_reviews_that_came_back_from_an_export(load, brands):
    load("reviews", "쇼핑몰,상품명,브랜드,별점,리뷰내용\n올리브영,진정 토너,가온,4,순해요\n")
    load("reviews", "상품명,브랜드\n진정 토너,GAON\n")
    assert brands() == {"진정 토너": "GAON"}
