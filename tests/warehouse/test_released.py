"""What a released Ipsomun stored opens whole."""

import lzma
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from ipsomun.warehouse.schema import fact_tables, now
from tests.conftest import CORPUS
from tests.warehouse.samples import contents

SAMPLES = sorted((CORPUS.parent / "released").glob("*.sqlite.xz"))
pytestmark = [pytest.mark.corpus, pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name[:4])]


def unpacked(sample, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.decompress(sample.read_bytes()))
    return path


def names_of(database, kind):
    return [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = ?", [kind])]


def test_every_view_and_fact_keeps_every_value(sample, home, tmp_path, cli, monkeypatch):
    monkeypatch.delenv("IPSOMUN_WAREHOUSE_URL", raising=False)
    before, after = unpacked(sample, tmp_path / "before.sqlite"), unpacked(sample, home / "warehouse.sqlite")
    assert cli("status").code == 0
    with closing(sqlite3.connect(before)) as old, closing(sqlite3.connect(after)) as new:
        facts = [name for name in names_of(old, "table") if name.startswith("fact_") or "correction" in name]
        for name in names_of(old, "view") + facts:
            columns = ", ".join(f'"{row[1]}"' for row in old.execute(f"PRAGMA table_info({name})"))
            query = f"SELECT {columns} FROM {name}"
            assert Counter(new.execute(query)) == Counter(old.execute(query)), name


@pytest.mark.parametrize("language", ["en", "ko"])
def test_it_restores_and_answers(sample, database, language, tmp_path, cli, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", language)
    assert cli("restore", unpacked(sample, tmp_path / "backup.sqlite")).code == 0
    ranking = cli("rank", "캡슐 세제", "--format", "jsonl").rows
    assert len(ranking) == 10
    for command in (
        ["status"],
        ["explain", ranking[0]["blog_id"], "--product", "캡슐 세제"],
        ["rank", "캡슐 세제", "--method", "improved"],
        ["campaign", "check", "연습 캠페인", "--no-crawl"],
        ["campaign", "report", "연습 캠페인", "--out", tmp_path / "campaign.xlsx"],
        ["consumers", "rules"],
        ["export", "posts", "--out", tmp_path / "posts.xlsx"],
        ["run", "--no-crawl"],
    ):
        ran = cli(*command)
        assert ran.code == 0, (command, ran.err)


def test_it_is_one_earlier_source_that_an_undo_returns_to(sample, database, workspace, tmp_path, cli):
    assert cli("restore", unpacked(sample, tmp_path / "backup.sqlite")).code == 0
    kept = ["fact_texts", "products", "product_merges", *(table.name for table in fact_tables())]
    before = contents(workspace, without=("revision",), only=kept)
    post = before["fact_posts"][0]
    address = f"https://blog.naver.com/{post['blog_id']}/{post['log_no']}"
    (tmp_path / "sheet.csv").write_text(
        f"주소,본문,공감수,crawl_date\n{address},고친 글,12345,{now().isoformat()}\n"
    )
    [row] = cli("import", "posts", tmp_path / "sheet.csv", "--product", "새 제품", "--format", "jsonl").rows
    assert (row["import_id"], row["changed_values"]) == (1, 2)
    assert cli("imports", "undo", 1).code == 0
    assert contents(workspace, without=("revision",), only=kept) == before
