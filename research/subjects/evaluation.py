"""Search and new products' lists against BM25, on the stored judgements.

    python -m research.subjects.evaluation CORPUS CACHE [--split test|dev] [--unjudged FILE]

IPSOMUN_HOME is a workspace that has imported the corpus's three files of posts, and has run. A system
shows one post for each of its first ten bloggers, and that post is judged. `--unjudged` writes those with no
judgement yet, in order of their hash and without the system that gave them.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import sqlalchemy as sa
from scipy import stats

from ipsomun.products.watch_list import add_product, remove_product
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.subjects.search import search
from ipsomun.warehouse.tables.rankings import blogger_summaries
from ipsomun.workspace import Workspace
from research.subjects.baseline import Bm25
from research.subjects.posts import read_posts
from scoring.text.normalise import content_key

LABELS = Path(__file__).parent / "labels"
TOP = 10
OURS, BASELINE = "ours", "bm25"
Shown = tuple[str, str, str]
"""The system, blog_id and log_no."""


def shown_posts(workspace: Workspace, bm25: Bm25, split: str) -> pd.DataFrame:
    summary = blogger_summaries.c
    query = sa.select(summary.blog_id, summary.daily_visitors).where(
        summary.is_eligible, summary.method == "improved"
    )
    visitors = workspace.warehouse.frame(query).set_index("blog_id")["daily_visitors"]
    reach = np.log1p(visitors.fillna(visitors.median()))
    rows = []
    for task in ("searches", "products"):
        for case in cases(task, split).itertuples():
            found = (
                _searched(workspace, bm25, case.text)
                if task == "searches"
                else _ranked(workspace, bm25, reach, case.text)
            )
            rows += [(task, case.field, case.text, *each) for each in found]
    shown = pd.DataFrame(rows, columns=["task", "field", "text", "system", "blog_id", "log_no"])
    return shown.assign(
        key=list(map(judgement_key, shown["text"], shown["blog_id"], shown["log_no"].fillna("")))
    )


def judgement_key(text: str, blog_id: str, log_no: str) -> str:
    return f"{content_key(f'{text}/{blog_id}/{log_no}'):016x}"


def judgements() -> pd.DataFrame:
    return pd.read_csv(LABELS / "judgements.csv", dtype={"key": str})


def cases(task: str, split: str) -> pd.DataFrame:
    return pd.read_csv(LABELS / f"{task}.csv").query("split == @split")


def _searched(workspace: Workspace, bm25: Bm25, text: str) -> Iterator[Shown]:
    yield from ((OURS, hit.blog_id, hit.log_no or "") for hit in search(workspace, text, top=TOP).hits)
    yield from _shown_by_baseline(bm25.bloggers(text)["log_no"].head(TOP))


def _ranked(workspace: Workspace, bm25: Bm25, reach: pd.Series, name: str) -> Iterator[Shown]:
    """Both list only bloggers who can be hired."""
    add_product(workspace, name)
    try:
        lines = ranking_rows(workspace, name, top=TOP, method="improved")
    finally:
        remove_product(workspace, name)
    yield from ((OURS, line["blog_id"], line["evidence"][0]["log_no"]) for line in lines)
    found = bm25.bloggers(name)
    best = (found["score"] * reach).dropna().nlargest(TOP).index
    yield from _shown_by_baseline(found.loc[best, "log_no"])


def _shown_by_baseline(log_nos: pd.Series) -> list[Shown]:
    return [(BASELINE, blog_id, log_no) for blog_id, log_no in log_nos.items()]


def print_figures(judged: pd.DataFrame, split: str) -> None:
    def by_case(task: str, how: str) -> pd.DataFrame:
        table = judged[judged["task"] == task].pivot_table("fits", "text", "system", how)
        return table.reindex(cases(task, split).set_index("text").index).fillna(0)

    misses = TOP - by_case("searches", "sum")
    print(
        f"Misses in the top {TOP} of {len(misses)} searches, empty places included: {misses.sum().to_dict()}"
    )
    print(f"  ours over BM25's: {_ratio(misses[OURS], misses[BASELINE])}")
    right, listed = by_case("products", "sum"), by_case("products", "count")
    is_absent = (cases("products", split)["field"] == "absent").to_numpy()
    for system in (OURS, BASELINE):
        own, places = right.loc[~is_absent, system], listed.loc[~is_absent, system]
        share, filled = _ratio(own, places), listed.loc[is_absent, system].sum()
        print(f"{system}: {own.sum():.0f} of {places.sum():.0f} places for {len(own)} products: {share}")
        if is_absent.any():
            print(f"  listed for {is_absent.sum()} products foreign to the corpus: {filled:.0f}")


def _ratio(top: pd.Series, bottom: pd.Series) -> str:
    """With a 95% bootstrap interval over the cases."""
    interval = stats.bootstrap(
        (top, bottom), lambda one, other: one.sum() / other.sum(), paired=True, method="percentile", rng=0
    ).confidence_interval
    return f"{top.sum() / bottom.sum():.2f} ({interval.low:.2f}-{interval.high:.2f})"


def main(corpus: Path, cache: Path, split: str, unjudged: Path | None) -> None:
    read = read_posts(corpus, cache)
    shown = shown_posts(Workspace.open(), Bm25(read), split)
    judged = shown.merge(judgements(), how="left")
    missing = judged[judged["fits"].isna()].drop_duplicates("key").sort_values(["task", "text", "key"])
    print(f"{len(missing)} shown posts have no judgement, and count as wrong.")
    if unjudged:
        posts = read.posts.rename(columns={"text": "post"})
        missing.merge(posts, how="left")[["key", "task", "text", "title", "post"]].to_csv(
            unjudged, index=False
        )
    print_figures(judged.fillna({"fits": 0}), split)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Judge search and new products' lists.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--split", choices=("covered", "test", "dev"), default="covered")
    parser.add_argument("--unjudged", type=Path)
    main(**vars(parser.parse_args()))
