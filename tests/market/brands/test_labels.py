import pytest

from research.brands.corpus import TEST, corpus_posts, held_out_brands


@pytest.mark.corpus
def test_training_meets_no_search_blogger_or_brand_of_the_test(corpus):
    posts = corpus_posts(corpus)
    test, rest = posts[posts["part"] == "test"], posts[posts["fold"] != TEST]
    assert len(test) == 490
    assert not set(rest["blog_id"]) & set(test["blog_id"])
    assert set(rest["keyword"]) & set(test["keyword"]) == {""}
    assert posts.loc[posts["fold"] == TEST, "taught"].isna().all()
    assert not set().union(*rest["taught"].dropna()) & held_out_brands()
