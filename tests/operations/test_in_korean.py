"""With Korean chosen, what every command shares is Korean: settings, usage, backups and notices."""

import socket

import pytest

from crawlers.records.crawl import Outcome
from ipsomun.messages.entries import find_entry
from ipsomun.web.host import DAGS
from ipsomun.web.pages.operations.runs import STATES
from tests.refusals import TERMINAL_TALK, assert_korean
from tests.web.hosting import Browser, text_of


@pytest.fixture(autouse=True)
def in_korean(home, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")


@pytest.mark.parametrize(
    "command",
    [
        "rank",
        "rnk",
        "rank 캡슐 세제 추천",
        "rank 우산 --top",
        "rank 우산 --top 0",
        "rank 우산 --tp 3",
        "rank 우산 --format xml",
        "run --no-crawl",
        "export post",
        "export rankings",
        "restore",
        "restore {tmp}/none.sqlite",
        "restore {tmp}/text",
        "backup {tmp}/text",
        "backup {tmp}/text/inside",
        "demo --home {tmp}",
    ],
)
def test_a_refusal(cli, tmp_path, command):
    (tmp_path / "text").write_text("not a warehouse " * 100)
    ran = cli(*command.format(tmp=tmp_path).split())
    assert ran.code in (1, 2)
    assert "오류: " in ran.err
    assert_korean(ran.err)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ANALYSIS__SHARDS", "0"),
        ("ANALYSIS__SHARDS", "둘"),
        ("ANALYSIS__SHARD", "2"),
        ("ANALYSIS__USER_WORDS", "[가"),
        ("ANALYSYS__SHARDS", "2"),
        ("RANKING__METHOD", "best"),
        ("CRAWL__PERMITTED_HOSTS", '["https://a/b"]'),
        ("CRAWL__NAVER_HUB_KEY", "alone"),
        ("WAREHOUSE_URL", "mysql://127.0.0.1/a"),
        ("WAREHOUSE_URL", "주소"),
        ("HOME", "/dev/null/home"),
    ],
)
def test_a_bad_setting(cli, monkeypatch, name, value):
    monkeypatch.setenv(f"IPSOMUN_{name}", value)
    ran = cli("status")
    assert ran.code == 1
    assert_korean(ran.err)


def test_the_settings_file_chooses_the_language_even_of_its_own_refusal(cli, home, monkeypatch):
    monkeypatch.delenv("IPSOMUN_LANGUAGE")
    home.mkdir()
    (home / "ipsomun.toml").write_text('language = "KO"\n[notices]\nsmtp_password = "a"\n')
    assert "비밀 값" in cli("status").err


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for command in ("up", "practice-site"):
            assert "이미 사용 중" in cli(command, "--port", taken.getsockname()[1]).err


def test_notes(cli):
    assert cli("product", "add", "우산").code == cli("backup").code == 0
    for command in (["restore"], ["forget", "nobody"]):
        ran = cli(*command)
        assert ran.code == 0
        assert_korean(ran.err)
    for row in cli("status", "--format", "jsonl").rows:
        assert_korean(row["detail"] + (row["remedy"] or ""))


def test_the_health_page_names_no_command(workspace):
    page = text_of(Browser(workspace, language="ko").get("/health"))
    assert_korean(page)
    assert not TERMINAL_TALK.search(page)


@pytest.mark.parametrize(
    ("section", "codes"),
    [("dag", DAGS), ("run_state", STATES), ("health_state", set(Outcome) - {Outcome.FINISHED})],
)
def test_every_stored_code_has_words(section, codes):
    assert [code for code in codes if not find_entry(f"operations.{section}.{code}")] == []
