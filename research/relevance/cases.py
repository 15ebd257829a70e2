"""The labelled pairs of a post and a product, with the evidence that a ranking has of them."""

from pathlib import Path

import numpy as np
import pandas as pd

from crawlers.records.blog import Post, SearchHit
from ipsomun.analysis.new_texts import analyse
from ipsomun.analysis.shards import EVERYTHING
from ipsomun.errors import UserError
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.load_facts import load_facts
from ipsomun.settings import Settings
from ipsomun.warehouse.records import store_records
from ipsomun.workspace import Workspace
from scoring.influencers.facts import Facts
from scoring.influencers.methods import METHODS
from scoring.subjects.relevance.model import Weights, with_peers
from scoring.text.normalise import content_key, squeezed

LABELS = Path(__file__).parent / "labels"
FILES = ("keyword_posts.csv.gz", "wide_posts.csv.gz", "blogger_posts.csv.gz")
UNSEARCHED = "unsearched"
FEW_POSTS = 5


def read_labels(part: str) -> pd.DataFrame:
    """field, search, key and is_on. `name` is what the product is called, which may not be the search."""
    labels = pd.read_csv(LABELS / f"{part}.csv", dtype=str).rename(columns={"post": "key"})
    labels = labels[labels["label"] != "unsure"]
    return labels.assign(is_on=labels["label"] == "on", name=labels["search"])


def labelled_facts(corpus: Path, labels: pd.DataFrame, home: Path) -> Facts:
    """Of a workspace in `home` with the labelled posts, and every hit of their searches."""
    blog_folder = corpus / "blog" if (corpus / "blog").is_dir() else corpus
    if not all((blog_folder / name).is_file() for name in FILES):
        raise UserError("ranking.evaluation.not_the_corpus", folder=str(corpus), files=list(FILES))
    posts = pd.concat(
        pd.read_csv(blog_folder / name, dtype=str).rename(columns={"Title": "title", "Post": "text"})
        for name in FILES
    )
    posts = posts[["keyword", "blog_id", "log_no", "title", "text"]].assign(key=_keys(posts))
    hits = posts.merge(labels[["search", "name"]].drop_duplicates(), left_on="keyword", right_on="search")
    posts = posts[posts["key"].isin([*hits["key"], *labels["key"]])].groupby("key").first().fillna("")
    workspace = Workspace.open(home, Settings.model_construct())
    try:
        for name in labels["name"].unique():
            add_product(workspace, name)
        records = [
            *(
                Post(blog_id=post.blog_id, log_no=post.log_no, title=post.title or None, text=post.text)
                for post in posts.itertuples()
            ),
            *(
                SearchHit(product=hit.name, blog_id=hit.blog_id, log_no=hit.log_no)
                for hit in hits.itertuples()
            ),
        ]
        store_records(workspace.warehouse, records)
        analyse(workspace, ["read_posts"], EVERYTHING)
        return load_facts(workspace, METHODS)
    finally:
        workspace.warehouse.engine.dispose()


def with_positions(labels: pd.DataFrame, facts: Facts) -> pd.DataFrame:
    products = pd.Index([product.key for product in facts.products])
    return labels.assign(
        post=pd.Index(_keys(facts.posts)).get_indexer(labels["key"]),
        product=products.get_indexer(labels["name"].map(squeezed)),
    )


def among_all_hits(facts: Facts, cases: pd.DataFrame, weights: Weights) -> pd.DataFrame:
    """The evidence of those cases that are leads, each beside all the hits of its search."""
    assert facts.leads is not None
    return cases.merge(_beside_peers(facts, facts.leads.pairs, ["product"], weights))


def among_few(facts: Facts, cases: pd.DataFrame, weights: Weights) -> pd.DataFrame:
    """The same, as if a search had found only five labelled posts."""
    assert facts.leads is not None
    leads = cases[["post", "product"]].merge(facts.leads.pairs)
    leads["five"] = leads.groupby("product").cumcount() // FEW_POSTS
    return cases.merge(_beside_peers(facts, leads, ["product", "five"], weights).drop(columns="five"))


def _beside_peers(facts: Facts, leads: pd.DataFrame, groups: list[str], weights: Weights) -> pd.DataFrame:
    assert facts.leads is not None
    vectors, bloggers = facts.leads.vectors, np.asarray(facts.posts["blogger"])
    return pd.concat(with_peers(group, vectors, bloggers, weights) for _, group in leads.groupby(groups))


def _keys(posts: pd.DataFrame) -> list[str]:
    return [f"{content_key(address):016x}" for address in posts["blog_id"] + "/" + posts["log_no"]]
