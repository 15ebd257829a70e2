"""Every refusal and note about products, as a Korean reader meets it."""

import pytest

from tests.refusals import TERMINAL_TALK, assert_korean
from tests.web.hosting import Browser, text_of

NAME = "Dr. Jart 크림"


@pytest.fixture(autouse=True)
def in_korean(home, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")


def test_at_a_terminal(cli, tmp_path):
    (sheet := tmp_path / "a.csv").write_text("제품명\n우산\n우산 후기\n")
    for words, *arguments in [
        ("아직 제품이 없습니다", "product", "list"),
        (f"‘{NAME}’ 제품이 없습니다", "product", "remove", NAME),
        ("네이버 약관은", "product", "add", NAME),
        (f"{NAME}: 바뀐 내용이 없습니다", "product", "add", NAME),
        (f"{NAME}: 고쳤습니다", "product", "add", NAME, "--alias", "자르트"),
        ("IT 제품으로 보입니다", "product", "add", "블루투스 키보드"),
        ("일반 제품으로 보입니다", "product", "add", "수분 크림"),
        (f"혹시 ‘{NAME}’", "product", "remove", "Dr. Jart 크릠"),
        ("1~200자", "product", "add", " "),
        ("20,000자", "product", "add", NAME, "--describe", "가" * 20_001),
        ("글이 모두 빠집니다", "product", "add", NAME, "--exclude", "크림"),
        ("주소", "product", "add", NAME, "--shop-url", "쿠팡"),
        ("둘 이상", "product", "merge", NAME),
        ("자기 자신과", "product", "merge", "수분크림", "--into", "수분 크림"),
        (f"수분 크림을 {NAME}에 합쳤습니다", "product", "merge", "수분 크림", "--into", NAME),
        (f"{NAME}을 삭제했습니다", "product", "remove", NAME),
        ("같은 제품으로 보입니다", "import", "products", sheet, "--format", "csv"),
    ]:
        ran = cli(*arguments)
        assert words in ran.out + ran.err
        assert_korean(ran.out + ran.err)


@pytest.mark.parametrize(
    ("path", "fields", "words"),
    [
        ("save", {"name": " "}, "1~200자"),
        ("save", {"name": NAME}, "이미 있는 제품"),
        ("save", {"name": "우산", "description": "가" * 20_001}, "20,000자"),
        ("edit", {"name": NAME, "excluded_words": "크림"}, f"{NAME} 글이 모두 빠집니다"),
        ("save", {"name": "우산", "shop_urls": "쿠팡"}, "주소"),
        ("merge", {"name": NAME, "into": NAME}, f"{NAME}을 자기 자신과"),
        ("remove", {"name": "Dr. Jart 크릠"}, f"‘Dr. Jart 크릠’ 제품이 없습니다. 혹시 ‘{NAME}’"),
    ],
)
def test_on_the_pages(workspace, path, fields, words):
    browser = Browser(workspace, language="ko")
    browser.post("/products/save", name=NAME)
    text = text_of(browser.post(f"/products/{path}", status=400, **fields))
    assert words in text and not TERMINAL_TALK.search(text)
    assert_korean(text)
