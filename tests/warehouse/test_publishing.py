import pandas as pd
import pytest
import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.warehouse import publishing
from ipsomun.warehouse.checks import check_before_publishing, expect_fall
from ipsomun.warehouse.tables.runs import publications, runs
from tests.refusals import refusal
from tests.warehouse.samples import day

pytestmark = pytest.mark.usefixtures("database")

SCORES = sa.Table(
    "scores", sa.MetaData(), sa.Column("run_id", sa.Text), sa.Column("score", sa.Float, nullable=False)
)
SHOWN = sa.select(SCORES.c.score).join(publications, publications.c.run_id == SCORES.c.run_id)


@pytest.fixture
def publish(workspace):
    with workspace.warehouse.write() as connection:
        SCORES.create(connection)

    def run(*scores, posts=100):
        about = {"as_of": day(0), "settings": {}, "models": {}, "summary": {"counts": {"posts": posts}}}
        results = {SCORES: pd.DataFrame({"score": scores})}
        return publishing.publish(workspace.warehouse, "improved", results, keep_runs=2, **about)

    return run


def test_an_equal_run_has_the_same_id_and_is_stored_once(workspace, publish):
    assert publish(0.1, 0.2) == publish(0.1, 0.2) != publish(0.1, 0.3)
    assert workspace.warehouse.scalar(sa.select(sa.func.count()).select_from(SCORES)) == 4


def test_a_run_that_fails_half_way_leaves_the_last_one_up(workspace, publish):
    publish(0.1)
    with pytest.raises(Exception, match=r"(?i)not.null"):
        publish(0.2, None)
    assert workspace.warehouse.rows(SHOWN) == [{"score": 0.1}]


def test_a_reader_keeps_its_snapshot_while_a_run_is_published(workspace, publish):
    publish(0.1)
    with workspace.warehouse.read() as reader:
        assert reader.scalar(SHOWN) == 0.1
        publish(0.2)
        assert reader.scalar(SHOWN) == 0.1
    assert workspace.warehouse.scalar(SHOWN) == 0.2


def test_old_runs_are_dropped(workspace, publish):
    run_ids = [publish(score) for score in (0.1, 0.2, 0.3)]
    assert {row["run_id"] for row in workspace.warehouse.rows(sa.select(runs))} == set(run_ids[1:])


@pytest.mark.parametrize(
    ("posts", "score", "cause"),
    [
        (0, 0.5, "no data"),
        (49, 0.5, "posts fell from 100 to 49"),
        (100, 1.2, "outside"),
        (100, float("nan"), "outside"),
    ],
)
def test_checks_refuse_empty_or_collapsed_inputs_and_impossible_scores(
    workspace, publish, posts, score, cause
):
    publish(0.1, posts=100)
    check_before_publishing(workspace, "improved", {"posts": 50}, {"pcr_score": [0, 1]})
    with refusal(cause):
        check_before_publishing(workspace, "improved", {"posts": posts}, {"pcr_score": [score]})


def test_a_fall_that_a_person_caused_passes_once(workspace, publish):
    publish(0.1, posts=1000)
    with workspace.warehouse.write() as connection:
        expect_fall(connection)
    check_before_publishing(workspace, "improved", {"posts": 100}, {})
    publish(0.2, posts=100)
    with pytest.raises(UserError, match="fell"):
        check_before_publishing(workspace, "improved", {"posts": 10}, {})
