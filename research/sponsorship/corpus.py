"""The research corpus's posts, and which of them teach and test ad-likeness."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from research.models.corpus import read_table
from scoring.sponsorship.agencies import MARKED_AGENCIES
from scoring.sponsorship.evidence import PAID
from scoring.sponsorship.verdict import Post, judge
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import content_key, squeezed, storable

FOLDS = 4
TEST_FOLD = 0
_SHORTEST_POST = 200
_POSTS_PER_BLOGGER = 12
_TELLS_OF_BUYING = "구[매입]했|주문했|샀[어다는습]|결제했|질렀"


@cache
def corpus_posts(corpus: Path) -> pd.DataFrame:
    """A row for each post under each keyword: blog_id, keyword, Title, AD, text and its `key`."""
    searched = read_table(corpus, "blog/keyword_posts.csv.gz", "blog_id", "keyword", "Title", "Post", "AD")
    others = read_table(corpus, "blog/blogger_posts.csv.gz", "blog_id", "Post", "AD")
    posts = pd.concat([searched, others], ignore_index=True).fillna("")
    texts = [storable(text) for text in posts.pop("Post")]
    return posts.assign(text=texts, key=[content_key(text) for text in texts])


def product_fold(keyword: str) -> int:
    """Keywords that begin alike, such as 가죽공예 and 가죽가방, count as one product."""
    return content_key(squeezed(keyword)[:2]) % FOLDS


@cache
def ad_likeness_posts(corpus: Path) -> pd.DataFrame:
    """Distinct posts with a `source` for their label, and a flag `fold_N` for each fold that they touch.

    agency: a banner. disclosed: its words or OCR say so. own: a plain claim of self-payment.
    bought: it tells of a purchase, and its blogger has no paid post.
    """
    listed = corpus_posts(corpus)
    posts = listed.drop_duplicates("key").copy()
    verdicts = pd.Series(
        [judge(Post(text, title)).sponsorship for text, title in zip(posts.text, posts.Title, strict=True)],
        posts.index,
    )
    has_banner = posts.AD.isin(MARKED_AGENCIES)
    is_ever_paid = (has_banner | verdicts.isin(PAID)).groupby(posts.blog_id).transform("any")
    is_bought = ~is_ever_paid & (posts.AD != "suspect") & posts.text.str.contains(_TELLS_OF_BUYING)
    posts["source"] = np.select(
        [has_banner, verdicts == "sponsored", verdicts == "self_paid", is_bought],
        ["agency", "disclosed", "own", "bought"],
        "",
    )
    posts = posts[(posts.source != "") & (posts.text.str.len() > _SHORTEST_POST)]
    posts = posts[posts.groupby(["blog_id", "source"]).cumcount() < _POSTS_PER_BLOGGER]
    posts["text"] = [split_appended_ocr(text)[0] for text in posts.text]
    # A post that two searches found differs between them in its appended OCR output or its blank lines.
    posts = posts[(posts.Title == "") | ~posts.duplicated(["blog_id", "Title"])].copy()
    posts["is_paid"] = posts.source.isin(("agency", "disclosed"))
    searched = listed[listed.keyword != ""]
    folds = searched.keyword.map({keyword: product_fold(keyword) for keyword in set(searched.keyword)})
    for fold in range(FOLDS):
        posts[f"fold_{fold}"] = posts.key.isin(searched.key[folds == fold])
    return posts.reset_index(drop=True)


def split(posts: pd.DataFrame, fold: int) -> tuple[np.ndarray, np.ndarray]:
    """What may be trained on, and the fold's test posts. They share no product and no blogger."""
    is_test = posts[f"fold_{fold}"] & posts.source.isin(("agency", "own"))
    is_training = ~posts[f"fold_{fold}"] & ~posts.blog_id.isin(posts.blog_id[is_test])
    return is_training.to_numpy(), is_test.to_numpy()
