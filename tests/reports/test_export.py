import csv
import json

import openpyxl
import pandas as pd
import pytest

from crawlers.records.blog import Post
from ipsomun.warehouse.records import store_records
from tests.warehouse.samples import day, fill

TITLES = ["=1+1", "{=SUM(A1)}", "@cmd", "+82", "https://example.com", "\x1b[31m[bold]붉은"]


@pytest.fixture
def filled(workspace):
    records = [
        Post(blog_id="kim", log_no=f"00{n}", title=title, posted_at=day(0)) for n, title in enumerate(TITLES)
    ]
    store_records(workspace.warehouse, records)


def test_unknown_is_null_and_times_have_an_offset(database, filled, cli):
    row = cli("export", "posts", "--format", "jsonl").rows[0]
    assert (row["log_no"], row["like_count"], row["sponsorship"]) == ("000", None, "unknown")
    assert row["posted_at"] == "2024-03-01T09:00:00+09:00"


def test_text_stays_text_in_every_format(filled, cli, tmp_path):
    for suffix in ("csv", "xlsx", "parquet", "jsonl"):
        assert cli("export", "posts", "--out", tmp_path / f"posts.{suffix}").code == 0
    with (tmp_path / "posts.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert [row["title"] for row in csv.DictReader(stream)][:4] == [
            "'=1+1",
            "{=SUM(A1)}",
            "'@cmd",
            "'+82",
        ]
    cells = openpyxl.load_workbook(tmp_path / "posts.xlsx").active["D"][1:6]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (t, "s", None) for t in TITLES[:5]
    ]
    assert pd.read_parquet(tmp_path / "posts.parquet")["title"].tolist() == TITLES
    assert [
        json.loads(line)["title"] for line in (tmp_path / "posts.jsonl").read_text().splitlines()
    ] == TITLES
    assert "\x1b" not in cli("export", "posts", "--format", "table").out


def test_a_long_table_has_one_line_a_row(workspace, cli):
    store_records(
        workspace.warehouse, [Post(blog_id="kim", log_no=str(n), title="두\n줄") for n in range(250)]
    )
    header, *lines = cli("export", "posts", "--format", "table").out.strip().split("\n")
    assert len(lines) == 250
    assert {line.index("두 줄") for line in lines} == {header.index("title")}


def test_corrections_show_in_the_views_and_can_be_taken_back(database, workspace, cli):
    fill(workspace, "kim")
    [comment] = cli("export", "comments", "--format", "jsonl").rows
    cli("correct", "post", "https://blog.naver.com/kim/100", "sponsored")
    cli("correct", "comment", comment["comment_id"], "--real")
    cli("correct", "comment", comment["comment_id"], "--negative")
    [comment] = cli("export", "comments", "--format", "jsonl").rows
    [blogger] = cli("export", "bloggers", "--format", "jsonl").rows
    assert (comment["is_real"], comment["is_positive"]) == (True, False)
    assert (blogger["sponsored_share"], blogger["real_comment_share"]) == (1.0, 1.0)
    cli("correct", "post", "https://blog.naver.com/kim/100", "--undo")
    assert cli("export", "posts", "--format", "jsonl").rows[0]["sponsorship"] == "unknown"
    assert "has no blogger lee" in cli("correct", "blogger", "lee", "--ban").err


def test_bad_requests_are_explained(cli, tmp_path):
    assert "Did you mean rankings?" in cli("export", "ranking").err
    assert "ipsomun run" in cli("export", "rankings").err
    assert ".xlsx" in cli("export", "posts", "--out", tmp_path / "posts.doc").err
    assert "does not exist" in cli("export", "posts", "--out", tmp_path / "no" / "posts.csv").err
