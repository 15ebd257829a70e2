"""Whole lists of searched products: is each of the top 10 on the product, and by a person who can be hired?

    python -m research.ranking.lists [--split dev|further] [--unjudged FILE]

IPSOMUN_HOME is a workspace that has imported the corpus's posts and comments, and has run.
"""

import argparse
from pathlib import Path

import pandas as pd

from ipsomun.ranking.product_list import ranking_rows
from ipsomun.workspace import Workspace
from research.relevance.cases import UNSEARCHED, read_labels
from scoring.text.normalise import content_key

LABELS = Path(__file__).parent / "labels" / "lists.csv"
SEED, PRODUCTS, TOP = 13, 12, 10
SPLITS = ("dev", "test", "further")
WHOLLY_UNSEEN = ("running", "abroad", "household")


def drawn_products(split: str) -> list[str]:
    """From the searches held out from relevance.

    The first twelve are for development and the next twelve are the test. The further twelve come from
    the searches left that have enough labelled bloggers to fill a list.
    """
    drawn = _in_turn(read_labels("dev"))[: 2 * PRODUCTS]
    labels = pd.concat(map(read_labels, ("dev", "test")))
    labels = labels[(labels["field"] != UNSEARCHED) & ~labels["search"].isin(drawn)]
    drawn += _in_turn(labels[labels.groupby("search")["key"].transform("size") >= TOP])
    return drawn[SPLITS.index(split) * PRODUCTS :][:PRODUCTS]


def _in_turn(labels: pd.DataFrame) -> list[str]:
    """Their searches: each field in turn, and those held out whole first."""
    searches = labels[["field", "search"]].drop_duplicates().sort_values("search")
    searches = searches.sample(frac=1, random_state=SEED)
    searches["turn"] = searches.groupby("field").cumcount()
    searches["is_seen"] = ~searches["field"].isin(WHOLLY_UNSEEN)
    return searches.sort_values(["turn", "is_seen", "field"])["search"].tolist()


def places(workspace: Workspace, split: str) -> pd.DataFrame:
    """With the first post that each line cites."""
    rows = [
        (product, line["blog_id"], line["evidence"][0]["log_no"])
        for product in drawn_products(split)
        for line in ranking_rows(workspace, product, top=TOP, method="improved")
    ]
    keys = [f"{content_key('/'.join(row)):016x}" for row in rows]
    return pd.DataFrame(rows, columns=["product", "blog_id", "log_no"]).assign(key=keys)


def main(split: str, unjudged: Path | None) -> None:
    judged = places(Workspace.open(), split).merge(pd.read_csv(LABELS, dtype={"key": str}), how="left")
    missing = judged[judged["is_on_topic"].isna()]
    print(f"{len(missing)} places have no judgement, and count as wrong.")
    if unjudged:
        missing[["key", "product", "blog_id", "log_no"]].to_csv(unjudged, index=False)
    marks = judged[["is_on_topic", "is_hireable"]].eq(1)
    print(marks.assign(both=marks.all(axis=1), listed=1).groupby(judged["product"], sort=False).sum())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Judge whole lists.")
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--unjudged", type=Path)
    main(**vars(parser.parse_args()))
