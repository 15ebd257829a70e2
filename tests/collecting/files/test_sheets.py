import gzip
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crawlers.errors import InputError
from crawlers.files.tables.columns import Field, Schema
from crawlers.files.tables.sheets import read_sheet
from tests.collecting.files.saving import FORMS, TEXT_FORMS, workbook
from tests.refusals import english, refusal

SCHEMA = Schema([Field("text", "리뷰 내용, 본문"), Field("rating", "별점")], needs=["text"])
TABLE = [["별점", "리뷰내용"], [5, '좋아요, "정말"\n또 살게요'], [3, "보통; 그럭저럭"]]
TEXTS = st.text('가나 ab,;\t|"\n\\{[', min_size=1).filter(str.strip)


@pytest.fixture
def read(tmp_path):
    def run(content, schema=SCHEMA, **options):
        (path := tmp_path / "table.dat").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        with read_sheet(path, schema, **options) as sheet:
            return list(sheet.rows)

    return run


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(read, form):
    assert [[row.count("rating"), row.text("text")] for row in read(FORMS[form](TABLE))] == TABLE[1:]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(TEXTS, min_size=1, max_size=5), st.sampled_from(sorted(TEXT_FORMS)))
def test_any_text_survives_any_form(read, texts, form):
    table = [["text", "rating"], *([text, 5] for text in texts)]
    assert [row.raw("text") for row in read(TEXT_FORMS[form](table))] == texts


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([b"", b"text,a\n", b'{"text":', b"[{", b"<table>", b"\x1f\x8b", b"PK\x03\x04"]),
    st.binary(),
)
def test_any_bytes_give_whole_rows_or_a_message(read, start, rest):
    with suppress(InputError):
        assert all(len(row.cells) == len(row.columns.header) for row in read(start + rest))


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    assert [row.number for row in read(FORMS["title and blanks"](TABLE))] == [5, 6]
    assert [row.number for row in read(FORMS["xlsx"](TABLE))] == [5, 6]


def test_a_broken_row_spoils_no_other(read):
    rows = read(
        'rating,text\n1,"never closed\n2,fine\n3,"quoted, fine"\n4,one,too many\nrating,text\n5,last\n'
    )
    assert [(row.number, row.text("text")) for row in rows if not row.fault] == [
        (3, "fine"),
        (4, "quoted, fine"),
        (7, "last"),
    ]
    assert [row.number for row in rows if row.fault] == [2, 5]


def test_commas_under_a_single_header_are_punctuation(read):
    assert [row.text("text") for row in read("text\n좋아요, 정말\n네, 네\n")] == ["좋아요, 정말", "네, 네"]


def test_two_columns_for_one_field_are_named_with_the_option_that_settles_it(read):
    content = "본문,리뷰 내용\n하나,둘\n"
    with refusal("--column 'text=본문' or --column 'text=리뷰 내용'"):
        read(content)
    assert read(content, columns={"text": "리뷰 내용"})[0].text("text") == "둘"


def test_columns_are_chosen_by_number_where_there_is_no_header(read):
    assert [row.text("text") for row in read("5,하나\n4,둘\n", columns={"text": "2"})] == ["하나", "둘"]


def test_a_named_encoding_is_used(read):
    assert read("text\ncafé\n".encode("cp1252"), encoding="cp1252")[0].text("text") == "café"
    assert "--encoding" in english(read("text\n좋아요\n".encode("cp949"), encoding="utf-8")[0].fault)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b"%PDF-1.7", {}, "a PDF"),
        (gzip.compress(b"text\n" * 99)[:-9], {}, "cannot be unpacked"),
        (workbook(TABLE)[:900], {}, "cut short"),
        (b'[{"text": "a"},]', {}, "not valid JSON"),
        (b"a,b\n1,2\n", {}, "--column text=HEADER"),
        (b"text\na\n", {"encoding": "zip"}, "not an encoding"),
        (b"text\na\n", {"columns": {"txt": "text"}}, "Fields: text, rating"),
        (b"text\na\n", {"columns": {"text": "body"}}, "names no column"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(read, content, options, cause):
    with refusal(cause):
        read(content, **options)
