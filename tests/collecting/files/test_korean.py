"""Every refusal and note of an import, as a Korean reader meets it at a terminal and on the pages."""

import csv
import io
import os
from base64 import b64decode
from pkgutil import resolve_name
from string import Formatter

import pytest

from crawlers.files.kinds.campaigns import applicant_columns
from crawlers.files.tables import limits
from crawlers.files.tables.columns import field_words
from ipsomun.collecting.imports import KINDS, chosen_columns
from ipsomun.demo.site.post_pages import post_page
from ipsomun.demo.site.world import World
from ipsomun.messages.entries import AT_TERMINAL, entries_of, find_entry
from ipsomun.messages.wording import Wording
from tests.collecting.files.faulty import READ, REFUSED, URL, table
from tests.refusals import TERMINAL_TALK, assert_korean
from tests.web.hosting import Browser, parsed, text_of

each_file = pytest.mark.parametrize("faulty", REFUSED + READ, ids=lambda faulty: faulty.codes.split()[0])
REVIEWS = table("내용", *(f"{number}번째로 산 우산이에요" for number in range(5)))


@pytest.fixture(autouse=True)
def in_korean(home, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")


def assert_says(text, codes, at_terminal=True):
    for code in (f"files.{code}" for code in codes.split()):
        entry = (at_terminal and find_entry(code + AT_TERMINAL)) or find_entry(code)
        for literal, *_ in Formatter().parse(entry.korean):
            assert literal.strip() in text, (code, text)
    assert_korean(text)
    assert at_terminal or not TERMINAL_TALK.search(text), text


def upload(workspace, kind, name, content, status=200, **fields):
    browser = Browser(workspace, language="ko")
    return browser.post("/imports", {"files": (name, content)}, status, kind=kind, **fields)


@each_file
def test_at_a_terminal(faulty, cli, home, tmp_path, monkeypatch):
    for name, value in faulty.limits.items():
        monkeypatch.setattr(limits, name, value)
    (path := tmp_path / faulty.name).write_bytes(faulty.write())
    options = [f"--{name.replace('_', '-')}={value}" for name, value in faulty.options.items()]
    said = cli("import", faulty.kind, path, *options).err
    listed = [row for file in home.glob("rejected/*") for row in rows_of(file.read_bytes())]
    assert not listed or listed[0] == ["row", "reason", "worksheet"]
    assert_says("\n".join([said, *(reason for _, reason, _ in listed[1:])]), faulty.codes)


@each_file
def test_on_the_page(faulty, workspace, monkeypatch):
    for name, value in faulty.limits.items():
        monkeypatch.setattr(limits, name, value)
    fields = {"columns" if name == "column" else name: value for name, value in faulty.options.items()}
    status = 400 if faulty in REFUSED else 200
    reply = upload(workspace, faulty.kind, faulty.name, faulty.write(), status, **fields)
    assert_says(text_of(reply), faulty.codes, at_terminal=False)


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_pages_rejected_rows_follow_its_reader_and_not_the_setting(workspace, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "en")
    reply = upload(workspace, "comments", "a.csv", table("주소,댓글", f"{URL},"))
    content = b64decode(parsed(reply).css_first("a[download]").attributes["href"].split(",")[1])
    assert rows_of(content) == [["행", "이유", "시트"], ["2", "내용 칸이 비어 있습니다.", ""]]


def test_what_only_a_terminal_can_be_given(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "a.csv").write_text(table("주소,댓글", f"{URL},"))
    paths = [tmp_path / name for name in (".", "pipe", "없는 파일", "a.csv")]
    codes = "file.folder file.irregular file.missing all_rejected rejected_file about_row"
    assert_says(cli("import", "comments", *paths).err, codes)
    assert_says(cli("import", "posts", tmp_path / "a.csv", "--product", " ").err, "option.product")


def test_a_limit_in_mid_file(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 600)
    monkeypatch.setattr("crawlers.files.kinds.reading.BATCH_RECORDS", 100)
    (path := tmp_path / "a.csv").write_text(table("내용", *(f"{number}번" for number in range(700))))
    assert_says(cli("import", "reviews", path).err, "progress partly_read")


def test_reviews_that_come_again(cli, workspace, tmp_path):
    upload(workspace, "reviews", "우산.csv", REVIEWS)
    assert_says(text_of(upload(workspace, "reviews", "양산.csv", REVIEWS)), "reviews.stored_under", False)
    (path := tmp_path / "우산.csv").write_text(REVIEWS)
    assert_says(cli("import", "reviews", path, "--product", "장우산").err, "reviews.moved")


def test_a_saved_page_of_another_kind(workspace):
    world = World(1, 1, 0, None)
    page = post_page(world.blogs[world.posts[0].blog_id], world.posts[0], is_mobile=True)
    assert_says(text_of(upload(workspace, "reviews", "a.html", page, 400)), "page.other_kind try_kind", False)


def test_a_name_with_a_full_stop_comes_through_whole(workspace):
    reply = upload(workspace, "posts", "Dr. Jart 크림.csv", table("주소,제목", f"{URL},가"))
    assert "제품명(Dr. Jart 크림)을" in text_of(reply)


def test_a_forgotten_persons_row(cli, workspace):
    posts = table("주소,제목", f"{URL},가")
    upload(workspace, "posts", "a.csv", posts)
    assert cli("forget", "madeup").code == 0
    assert_says(text_of(upload(workspace, "posts", "a.csv", posts)), "row.forgotten", False)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_field_has_words_that_name_it_and_no_other(language):
    fields = [field for kind in KINDS.values() for field in resolve_name(kind).schema.fields]
    worded = {code.rpartition(".")[2] for code in entries_of("files") if code.startswith("files.field.")}
    assert worded >= {field.name for field in (*fields, *applicant_columns.FIELDS)}
    for name in worded:
        for said in (name, Wording(language)(field_words(name))):
            assert chosen_columns([f"{said}=가"]) == {name: "가"}
