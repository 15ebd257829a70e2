"""A large warehouse is read, scored and stored in blocks."""

import pytest

from ipsomun.ranking.product_list import ranking_rows
from tests.ranking.test_reasons import keen
from tests.ranking.world import crowd, post, publish


@pytest.mark.parametrize("method", ["improved", "paper"])
def test_their_size_changes_no_result(workspace, database, monkeypatch, method):
    def lines():
        rows = ranking_rows(workspace, "우산", top=100, method=method)
        return [(row["blog_id"], round(row["pcr_score"], 3), row["niche"]) for row in rows]

    paid = post("keen", 9, "우산", extra="업체로부터 제품을 제공받아 작성했습니다.")
    publish(workspace, crowd() + keen() + paid, method)
    whole = lines()
    for constant in (
        "scoring.influencers.posts.vectors.ROWS_PER_BLOCK",
        "ipsomun.warehouse.database.ROWS_PER_FRAME",
        "ipsomun.warehouse.publishing.ROWS_PER_FRAME",
    ):
        monkeypatch.setattr(constant, 5)
    monkeypatch.setattr("ipsomun.warehouse.publishing.recent_runs", lambda *_: [])  # So it is stored again.
    publish(workspace, method=method)
    assert lines() == whole and len(whole) > 5
