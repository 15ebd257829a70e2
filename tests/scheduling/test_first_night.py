"""The README's three lines, with no API key, under the real sites' robots rules."""

import subprocess
import sys

from ipsomun.demo.site import practice_site
from tests.nights import write_nights

TEN_YEARS_ON = """
import datetime, sys, time_machine
from ipsomun.cli import main
with time_machine.travel(datetime.timedelta(days=3653)):
    main(sys.argv[1:])
"""


def watch(site, cli, monkeypatch):
    for name, value in site.environment.items():
        monkeypatch.setenv(name, value)
    product = site.products[0].name
    assert cli("product", "add", product).code == 0
    return product


def test_with_mobile_search_allowed_and_most_counters_hidden_there_is_a_ranking(cli, monkeypatch):
    with practice_site(robots="real", hidden_counters=0.8) as site:
        product = watch(site, cli, monkeypatch)
        ran = cli("run")
        assert site.requests_to(r"^(apis|search)\.naver\.com/(?!robots)") == []
    assert ran.code == 0
    assert "Not read: " in ran.err
    ranked = cli("rank", product, "--format", "jsonl")
    assert [row["rank"] for row in ranked.rows] == list(range(1, 11))
    assert sum(row["daily_visitors"] is None for row in ranked.rows) >= 5
    assert "comment" in ranked.err.lower()


def test_with_mobile_search_barred_the_run_stops_and_a_named_remedy_works(cli, monkeypatch):
    with practice_site(robots="real-search-barred") as site:
        product = watch(site, cli, monkeypatch)
        stopped = cli("run")
        assert stopped.code == 1
        assert all(
            remedy in stopped.err.splitlines()[-1] for remedy in ("API key", "crawl blogger", "import posts")
        )
        writers = sorted({post.blog_id for post in site.posts if product in post.title})[:4]
        assert cli("crawl", "blogger", *writers).code == 0
        assert cli("run").code == 0
    assert {row["blog_id"] for row in cli("rank", product, "--format", "jsonl").rows} & set(writers)


def test_the_clock_does_not_move_a_ranking_and_running_twice_changes_nothing(database, cli, tmp_path):
    [(posts, comments)] = write_nights(tmp_path, 1)
    assert cli("import", "posts", posts).code == cli("import", "comments", comments).code == 0
    assert cli("run", "--no-crawl").code == 0
    today = cli("export", "rankings", "--format", "jsonl").rows
    subprocess.run([sys.executable, "-c", TEN_YEARS_ON, "run", "--no-crawl"], check=True)
    assert today
    assert cli("export", "rankings", "--format", "jsonl").rows == today


def test_an_empty_warehouse_gets_one_message(cli):
    ran = cli("run", "--no-crawl")
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (1, "", 1)
    assert "import posts" in ran.err
