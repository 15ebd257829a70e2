"""With Korean chosen, what `correct`, `ocr` and `words` say, by command and by page."""

from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from ipsomun.analysis.new_texts import analyse
from ipsomun.analysis.shards import Shard
from ipsomun.messages.progress import show_progress
from ipsomun.warehouse.records import store_records
from tests.analysis.test_detect_ads import post
from tests.analysis.test_verdict import CLEAR, PROSE
from tests.market.test_words import store_reviews
from tests.refusals import TERMINAL_TALK, assert_korean
from tests.warehouse.samples import fill
from tests.web.conftest import ranked, sample_home  # noqa: F401
from tests.web.hosting import Browser, parsed, text_of
from tests.web.sample import BLOGGERS, PRODUCT

POST = "https://blog.naver.com/writer/100"


@pytest.fixture(autouse=True)
def korean(home, monkeypatch, tmp_path):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    monkeypatch.chdir(tmp_path)


def assert_all_korean(text):
    assert text.strip()
    for line in filter(str.strip, text.splitlines()):
        assert_korean(line)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["correct", "post", POST], 1, "판정과"),
        (["correct", "post", POST, "sponsored", "--undo"], 1, "판정과"),
        (["correct", "post", POST, "paid"], 1, "self_paid"),
        (["correct", "post", "writer", "sponsored"], 1, "블로그의 주소"),
        (["correct", "post", POST + "1", "sponsored"], 1, "없는 글"),
        (["correct", "post", POST, "sponsored"], 0, "저장했습니다"),
        (["correct", "comment", "1"], 1, "--real"),
        (["correct", "comment", "1", "--fake"], 1, "없는 댓글"),
        (["correct", "blogger", "writer"], 1, "--ban"),
        (["correct", "blogger", "nobody", "--ban"], 1, "없는 블로거"),
        (["correct", "blogger", "writer", "--ban"], 0, "저장했습니다"),
        (["ocr", "absent.png"], 1, "파일이 아닙니다"),
        (["words", "우상"], 1, "제품이나 리뷰가 없습니다"),
        (["words", "우산", "--out", "absent/report.html"], 1, "report.html"),
    ],
)
def test_commands(cli, workspace, arguments, code, said):
    fill(workspace, "writer")
    ran = cli(*arguments)
    assert (ran.code, said in ran.out + ran.err) == (code, True), ran
    assert_all_korean(ran.out + ran.err)


def test_images_that_cannot_be_read(cli, painter, monkeypatch, tmp_path):
    Path("empty.png").touch()
    Path("banner.png").write_bytes(painter.styles["plain"]([CLEAR]))
    assert_all_korean(cli("ocr", "empty.png").err)
    assert_korean(cli("ocr", "empty.png", "banner.png", "--format", "jsonl").rows[0]["failure"])
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Tesseract가 설치되지 않아" in cli("ocr", "banner.png").err


def test_the_word_report_and_its_gaps(cli, workspace, monkeypatch):
    store_reviews(workspace, "크림", ("촉촉해요", 5, False))
    ran = cli("words", "크림")
    assert_all_korean(ran.err)
    for part in LexborHTMLParser(Path(ran.out.strip()).read_text("utf-8")).css("h1, h2, h3, p, figcaption"):
        assert_korean(part.text())
        assert not TERMINAL_TALK.search(part.text())
    monkeypatch.setenv("IPSOMUN_ANALYSIS__USER_WORDS", '["두 낱말"]')
    assert "낱말만 넣을 수 있습니다" in cli("words", "크림").err


def test_progress_and_exported_evidence(cli, workspace, capsys):
    store_records(workspace.warehouse, [post(1, CLEAR + PROSE), post(2, PROSE + CLEAR)])
    show_progress()
    for index in range(2):
        analyse(workspace, shard=Shard(index, 2))
    assert_all_korean(capsys.readouterr().err)
    assert cli("correct", "post", "https://blog.naver.com/a/2", "self_paid").code == 0
    found, corrected = cli("export", "posts", "--format", "jsonl").rows
    assert found["sponsorship_evidence"].startswith("본문 첫 부분(")
    assert (found["sponsorship"], found["disclosure_reason"]) == ("sponsored", "본문 첫 부분에 표시했습니다.")
    assert (corrected["sponsorship_evidence"], corrected["disclosure_finding"]) == (
        "담당자가 직접 수정함",
        None,
    )


def test_pages(ranked, cli):  # noqa: F811
    browser, blog_id = Browser(ranked, language="ko"), BLOGGERS[1]
    refused = [
        browser.post("/blogger/post", status=400, id=blog_id, log_no="1", sponsorship="paid"),
        browser.post("/blogger/post", status=400, id=blog_id, log_no="0", sponsorship="sponsored"),
        browser.post("/blogger/comment", status=400, id=blog_id, log_no="1", comment_id="0", label="fake"),
        browser.post("/blogger/rule", status=400, id="nobody", ruling="ban"),
    ]
    said = [text_of(reply) for reply in refused]
    assert all("없는" in text for text in said)
    notices = parsed(browser.get("/words/report", product=PRODUCT)).css(".notice")
    quotes = parsed(browser.get("/blogger", id=blog_id)).css("blockquote")
    assert notices and quotes
    for text in (*said, *(part.text() for part in (*notices, *quotes))):
        assert_korean(text)
        assert not TERMINAL_TALK.search(text)
    explained = cli("explain", blog_id, "--product", PRODUCT, "--format", "jsonl").rows[0]["posts"]
    assert_all_korean("\n".join(each["sponsorship_evidence"] or "" for each in explained))
