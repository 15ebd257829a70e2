"""A post beside the other hits of its search."""

import numpy as np
import pandas as pd
import pytest

from scoring.subjects.relevance.peers import PEER_COLUMNS, beside_peers
from scoring.subjects.vectors import unit

METERS, CREAMS = 12, 30


@pytest.fixture
def vectors():
    """Posts on a skin meter, then more on creams that were tested with one."""
    centres = np.repeat([[1, 0.6, 0, 0], [0.6, 1, 0, 0]], [METERS, CREAMS], axis=0)
    return unit(centres + np.random.default_rng(0).normal(0, 0.1, centres.shape)).astype(np.float32)


def compared(vectors, titled, bloggers=None, **columns):
    plain = {"is_hit": True, "is_excluded": False, "untitled": False, "said_least": 1.0, "said_in_all": 1.0}
    leads = pd.DataFrame({"title_all": titled, "goods_share": 0.1, "goods_in_title": 0.0} | plain | columns)
    bloggers = np.arange(len(leads)) if bloggers is None else bloggers
    return beside_peers(leads, np.full(len(leads), 0.8), vectors, bloggers)


def test_a_post_reads_like_those_titled_by_the_name_even_where_they_are_few(vectors):
    titled = np.repeat([1.0, 0.0], [METERS, CREAMS])
    titled[0], titled[-1] = 0, 1
    found = compared(vectors, titled)
    assert found["headlined"].iloc[0] > 0 > found["headlined"].iloc[-1]
    assert found["likeness"].iloc[0] < found["likeness"].iloc[-1]


def test_a_posts_own_title_does_not_vouch_for_it():
    unrelated = np.eye(20, dtype=np.float32)
    found = compared(unrelated, np.tile([1.0, 0.0], 10))
    assert found["headlined"].abs().max() < 0.02


def test_goods_in_titles_say_nothing_of_a_post_without_one(vectors):
    untitled = np.arange(len(vectors)) == 0
    goods = np.r_[0, 3, np.ones(len(vectors) - 2)]
    excess = compared(vectors, 1.0 * ~untitled, untitled=untitled, goods_in_title=goods)
    assert excess["titled_goods_excess"][0] == 0 < excess["titled_goods_excess"][1]


def test_one_bloggers_hits_are_no_peers(vectors):
    found = compared(vectors, np.ones(len(vectors)), np.zeros(len(vectors), int))
    assert set(compared(vectors, np.ones(len(vectors)))) == set(found) == set(PEER_COLUMNS)
    assert not found.to_numpy().any()
