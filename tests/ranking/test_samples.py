"""Norms are those of all who were found, though the best were read first."""

import pytest

from crawlers.records.blog import SearchHit
from ipsomun.ranking.publish import current_ranking
from ipsomun.warehouse.samples import blogger_weights
from tests.ranking import world

FOUND, BEST = 120, 20
DRAWN = range(2, FOUND - BEST, 5)


def crawled(numbers, drawn=()):
    """All were found. These were read."""
    records = []
    for number in range(FOUND):
        blog_id, likes = f"blog{number:03}", round(1.04**number)
        if number in numbers:
            records += world.blogger(blog_id, round(10 * 1.05**number)) + world.post(
                blog_id, 1, "우산", likes
            )
        else:
            records += world.post(blog_id, 1, "우산", text=None, like_count=None, comment_count=None)
        if number in drawn:
            records.append(SearchHit(product="우산", blog_id=blog_id, log_no="1", is_drawn=True))
    return records


def weights(workspace):
    with workspace.warehouse.read() as connection:
        return blogger_weights(connection)


def norms(workspace):
    """The reach of the twentieth best, and the fewest visitors that are not barred."""
    ranking = current_ranking(workspace)
    reach = ranking.pairs.loc[ranking.pairs["blogger"] == FOUND - BEST, "reach_score"].item()
    bars = [bar for bars in ranking.bars.notes.values() for bar in bars if bar["code"] == "few_visitors"]
    return reach, bars[0]["floor"]


def test_the_drawn_stand_for_the_unread_until_those_are_read(workspace, database):
    read = [*DRAWN, *range(FOUND - BEST, FOUND)]
    world.publish(workspace, crawled(read))
    assert weights(workspace) == {}
    unweighted = norms(workspace)

    world.publish(workspace, crawled(read, DRAWN))
    found = weights(workspace)
    assert sum(found.values()) == pytest.approx(FOUND - BEST) == len(found)
    assert found["blog002"] == 5 and found["blog003"] == 0
    weighted = norms(workspace)

    world.publish(workspace, crawled(range(FOUND)))
    assert set(weights(workspace).values()) <= {1}
    whole = norms(workspace)
    assert weighted[0] == pytest.approx(whole[0], abs=0.02) and unweighted[0] < whole[0] - 0.1
    assert weighted[1] == pytest.approx(whole[1], abs=2)


def test_a_few_drawn_stand_for_nobody(workspace):
    world.publish(workspace, crawled(range(60, FOUND), drawn=range(60, 63)))
    assert weights(workspace) == {}
