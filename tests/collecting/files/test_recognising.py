"""Telling the kind of a file, and naming one that is of another kind or no table."""

import pytest

from ipsomun.collecting.import_log import list_imports
from tests.collecting.files.saving import workbook, zipped
from tests.refusals import english

URL = "https://blog.naver.com/madeup/223000000001"
COMPOUND = b"\xd0\xcf\x11\xe0" + bytes(508)
ORDERS = "주문번호,구매자명,상품명,수량,배송메시지\n"
ORDERS += "2024030512345,김손님,우산,1,문 앞에 두고 전화 주세요. 벨은 누르지 마세요.\n"
APPLICANTS = (
    "이름,연락처,블로그 주소,하고 싶은 말\n김손님,010-0000-1234,blog.naver.com/madeup,꼭 써 보고 싶어요\n"
)
POSTS = f"제목,본문,링크,작성자\n우산 후기,튼튼해요,{URL},김\n"
REVIEWS = "상품명,작성자,별점,리뷰\n우산,김,5,튼튼해요\n"


def stream(name):
    return name.encode("utf-16-le").ljust(128, b"\0")


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("posts", POSTS),
        ("posts", f"url,공감,댓글\n{URL},3,2\n"),
        ("posts", f"{URL}\n{URL}2\n"),
        ("comments", f"url,댓글\n{URL},잘 봤어요\n"),
        ("comments", "url,제목,내용\n" + "".join(f"{URL},우산 후기,{text}\n" for text in "가나다")),
        ("products", "제품명,shipping,quantity\n우산,1,2\n"),
        ("reviews", REVIEWS),
        ("reviews", "상품명,브랜드\n수분 크림,지은이\n"),
        ("reviews", "주문번호,주문일,구매자,별점,내용\n1,2024-03-05,김,5,좋아요\n"),
        ("products", "제품명,설명\n우산,비를 막는다\n"),
        ("outcomes", f"링크,클릭 수\n{URL},3\n"),
        ("outcomes", ORDERS),
        ("brands", "브랜드,태그\n지은이,보습\n"),
        ("opinions", "screen name,tweet\nkim,좋아요\n"),
        ("opinions", "user,brand,text\nkim,지은이,좋아요\n"),
        ("lexicon", "단어,극성\n좋다,1\n"),
    ],
)
def test_the_kind_is_worked_out(cli, tmp_path, kind, content):
    (path := tmp_path / "a.csv").write_text(content)
    [row] = cli("import", "auto", path, "--format", "jsonl").rows
    assert row["kind"] == kind and row["added"]


@pytest.mark.parametrize(
    ("kind", "content", "named"),
    [
        *((kind, ORDERS, "an order list") for kind in ("reviews", "products", "posts", "opinions")),
        ("reviews", "주문번호,구매자,상품명,결제금액\n1,김손님,우산,9000\n", "an order list"),
        ("reviews", APPLICANTS, "a list of applicants"),
        *((kind, POSTS, "a list of blog posts") for kind in ("reviews", "comments", "products")),
        *((kind, REVIEWS, "a list of shop reviews") for kind in ("posts", "products")),
        ("reviews", zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a Word document"),
        ("reviews", COMPOUND + stream("WordDocument"), "a Word document"),
        ("posts", COMPOUND + stream("\x05HwpSummaryInformation"), "a Hangul (HWP) document"),
        ("posts", zipped({"mimetype": "application/hwp+zip", "META-INF/manifest.xml": ""}), "a Hangul"),
        ("posts", zipped({"ppt/presentation.xml": ""}), "a PowerPoint"),
        ("posts", zipped({"안내.pdf": "%PDF-1.7"}), "a PDF"),
        ("posts", b"\0\0\0\x18ftypheic", "a picture"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and "\n" not in value else "",
)
def test_another_kind_of_file_is_named_in_one_sentence(workspace, load, kind, content, named):
    said = english(load(kind, content).error)
    assert said.startswith(f"It is {named}") and said.count(".") == 1
    assert list_imports(workspace) == []


def test_a_worksheet_of_orders_beside_the_reviews_is_left_out(load):
    tables = ([line.split(",") for line in text.splitlines()] for text in (REVIEWS, ORDERS))
    report = load("reviews", workbook(*tables), "a.xlsx")
    assert (report.added, report.error) == (1, None)


def test_a_dry_run_shows_what_was_understood_and_stores_nothing(cli, workspace, tmp_path):
    (path := tmp_path / "우산_정리본.csv").write_text(POSTS + "둘째,가벼워요,tistory.com/1,이\n")
    [row] = cli("import", "auto", path, "--dry-run", "--format", "jsonl").rows
    assert (row["kind"], row["products"], row["added"], row["rejected"]) == ("posts", ["우산"], 1, 1)
    assert [each["field"] for each in row["columns"]] == ["title", "text", "url", "nickname"]
    assert row["first_rows"][0] == ["우산 후기", "튼튼해요", URL, "김"]
    assert "작성자 nickname 김 이" in " ".join(cli("import", "posts", path, "--dry-run").out.split())
    assert list_imports(workspace) == []


@pytest.mark.corpus
def test_the_corpus_files_are_recognised(cli, corpus):
    names = ("campaign/revu_report.xlsx", "posts/header_only.csv", "reviews/coupang/noheader_2022_b_bom.csv")
    rows = cli("import", "auto", *(corpus / "files" / name for name in names), "--format", "jsonl").rows
    assert [row["kind"] for row in rows] == ["outcomes", "posts", "reviews"]
