"""Small files that describe vast ones are refused by a process that has little memory."""

import gzip
import io
import json
import resource
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from crawlers.files.tables import limits
from tests.collecting.files.saving import workbook, zipped

MEMORY_CAP = 500 * limits.MB


def far_cell():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "x")
    return stream.getvalue()


def padded_workbook():
    with zipfile.ZipFile(io.BytesIO(workbook([["text"], ["a"]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    return zipped(
        parts | {"xl/worksheets/sheet1.xml": parts["xl/worksheets/sheet1.xml"] + b" " * 70 * limits.MB}
    )


VAST = {
    "gzip": (lambda: gzip.compress(b"text\n" * limits.MB) * 200, "unpacks to more than"),
    "xlsx": (padded_workbook, "unpacks to more than"),
    "far cell": (far_cell, "stray cells"),
    "members": (lambda: zipped({f"{number}.csv": "" for number in range(1_001)}), "more than 1,000 files"),
    "archive in archive": (lambda: gzip.compress(gzip.compress(b"text\na\n")), "an archive"),
    "cell": (lambda: b"text\n" + b"a" * 1_100_000, "Row 2 is past the limit"),
    "row": (lambda: b"text\n" + b"a," * 3_000_000, "Row 2 is past the limit"),
    "columns": (lambda: b"text" + b",a" * 2_000 + b"\n", "more than 2,000 columns"),
    "nesting": (lambda: b'[{"text": ' + b"[" * 40 + b"]" * 40 + b"}]", "nested more than 32"),
    "deep nesting": (lambda: b"[" * 100_000, "nested more than 32"),
    "objects": (lambda: b"[" + b"{}," * 9_000_000 + b"{}]", "objects and lists"),
    "markup": (lambda: b"<html>" + b"<div>" * 100_000, "nested more than 10,000"),
}
SCRIPT = """
import json, sys
from ipsomun.collecting.imports import import_files
from ipsomun.messages.wording import Wording
from ipsomun.workspace import Workspace
reports = import_files(Workspace.open(), "reviews", sys.argv[1:])
print(json.dumps([Wording("en")(report.error) for report in reports]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_vast_files_are_refused_under_a_memory_cap(tmp_path):
    for name, (make, _) in VAST.items():
        (tmp_path / name).write_bytes(make())
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, *(str(tmp_path / name) for name in VAST)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for (name, (_, cause)), error in zip(VAST.items(), json.loads(done.stdout), strict=True):
        assert cause in (error or ""), (name, error)


NESTED_PAGES = {
    "padded.html": " " * 300 + "<html>" + "<div>" * 20_000,
    "stray ends.html": "<html>" + "<div></x>" * 20_000,
    "reply.json": "[" * 100_000,
    "single file.mhtml": "".join(
        f'Content-Type: multipart/related; boundary="b{n}"\n\n--b{n}\n' for n in range(1_500)
    ),
}


@pytest.mark.parametrize("name", NESTED_PAGES)
def test_parse_refuses_deep_nesting_in_any_form(cli, tmp_path, name):
    (path := tmp_path / name).write_text(NESTED_PAGES[name])
    ran = cli("parse", path)
    assert (ran.code, " is nested " in ran.err) == (1, True)


def test_a_file_past_the_size_limit_is_not_opened(cli, tmp_path):
    with (path := tmp_path / "sparse.csv").open("wb") as stream:
        stream.truncate(limits.FILE_BYTES + 1)
    assert "larger than 2,048 MB" in cli("import", "posts", path).err


def test_a_limit_met_in_mid_file_says_what_was_imported(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 600)
    monkeypatch.setattr("crawlers.files.kinds.reading.BATCH_RECORDS", 500)
    (path := tmp_path / "long.csv").write_text("text\n" + "".join(f"review {n}\n" for n in range(700)))
    ran = cli("import", "reviews", path)
    assert (ran.code, "more than 600 rows" in ran.err, "The 500 rows counted" in ran.err) == (1, True, True)
