"""The campaign in a released warehouse, against that warehouse's own tables."""

import json
import sqlite3
from contextlib import closing

import pytest

from ipsomun.campaigns.papers.payouts import still_owed
from tests.warehouse.test_released import SAMPLES, unpacked

pytestmark = pytest.mark.corpus
NAME = "연습 캠페인"


@pytest.mark.parametrize("sample", SAMPLES[:1], ids=["0003"])
def test_it_keeps_its_links_coupons_history_and_sums(sample, database, cli, tmp_path):
    def shown(command, *arguments):
        return cli("campaign", command, NAME, *arguments, "--format", "jsonl").rows

    def stored(query, *values):
        with closing(sqlite3.connect(backup)) as old:
            return old.execute(query, values).fetchall()

    backup = unpacked(sample, tmp_path / "backup.sqlite")
    assert cli("restore", unpacked(sample, tmp_path / "copy.sqlite")).code == 0
    terms = ("blog_id", "role", "place", "score", "link", "coupon")
    members = stored(f"SELECT {', '.join(terms)} FROM campaign_members")
    assert {tuple(row[name] for name in terms) for row in shown("links")} == set(members)
    fees = {row["blog_id"]: row["fee"] for row in shown("shortlist")}
    assert fees == dict(stored("SELECT blog_id, coalesce(fee, 0) FROM campaign_applicants"))
    for blog_id, *_ in members:
        checks = (
            "SELECT checked_at, state, text, findings FROM campaign_checks WHERE blog_id = ? ORDER BY number"
        )
        assert [
            (row["checked_at"], row["state"], row["text"], len(row["findings"]))
            for row in shown("history", blog_id)
        ] == [(*check, len(json.loads(findings))) for *check, findings in stored(checks, blog_id)]
    sums = stored(
        "SELECT blog_id, state, cost, clicks, orders - refunded_orders, revenue - refunds "
        "FROM campaign_members LEFT JOIN fact_outcomes USING (blog_id) WHERE role = 'hired'"
    )
    fields = ("blog_id", "state", "cost", "clicks", "orders", "revenue")
    assert {tuple(row[name] for name in fields) for row in shown("report")} == set(sums)
    assert len(sums) == 12


@pytest.mark.parametrize("sample", SAMPLES[:1], ids=["0003"])
def test_only_the_blogger_with_no_post_is_owed_a_parcel(sample, cli, workspace, tmp_path):
    assert cli("restore", unpacked(sample, tmp_path / "copy.sqlite")).code == 0
    assert [row["blog_id"] for row in still_owed(workspace, NAME).parcels] == ["madeup_021"]
