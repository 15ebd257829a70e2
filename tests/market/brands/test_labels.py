import pytest

from research.brands import evaluation
from research.brands.corpus import corpus_posts, label_of, without_test
from research.brands.training import weights_hold_out_test


@pytest.mark.corpus
def test_the_held_out_fit_meets_no_search_blogger_or_brand_of_the_test(corpus):
    posts = corpus_posts(corpus)
    test, (rest, held_out) = posts[posts["part"] == "test"], without_test(posts)
    assert len(test) == 490
    assert not set(rest["blog_id"]) & set(test["blog_id"])
    assert set(rest["keyword"]) & set(test["keyword"]) == {""}
    assert label_of("다이소") in held_out
    assert not set().union(*rest["brands"].dropna()) & set().union(*test["brands"])


def test_the_shipped_weights_learned_from_everything():
    assert not weights_hold_out_test()


def test_weights_that_learned_from_the_test_are_not_measured_on_it(tmp_path):
    with pytest.raises(SystemExit, match="--hold-out-test"):
        evaluation.main(tmp_path, tmp_path)
