"""Scoring, filling, checking and publishing a ranking."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from ipsomun.collecting.progress import unfinished_first_crawls
from ipsomun.market.brands.upkeep import update_brands
from ipsomun.messages.wording import Wording
from ipsomun.models.versions import model_versions
from ipsomun.operations.edits import current_edits, explained_falls
from ipsomun.operations.freshness import published_runs
from ipsomun.ranking.close_posts import ClosePosts
from ipsomun.ranking.list_lines import sentences
from ipsomun.ranking.load_facts import load_facts
from ipsomun.ranking.since_run.seen import read_relabelled, seen_corrections
from ipsomun.ranking.stored_run import allowed_key, chosen_method
from ipsomun.warehouse.bulk import plain_columns
from ipsomun.warehouse.checks import check_before_publishing, check_others_keep_their_lists
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.publishing import ForgottenMeanwhile, publish
from ipsomun.warehouse.tables import rankings as tables
from ipsomun.workspace import Workspace
from scoring.influencers.explaining.reasons import reasons_for
from scoring.influencers.explaining.remarks import describe_lists, run_notes
from scoring.influencers.matrix.column import DECIMALS, Column, Target
from scoring.influencers.matrix.fill import top_lists
from scoring.influencers.matrix.model import pack
from scoring.influencers.pipeline import Ranking
from scoring.influencers.settings import TOP
from scoring.notes import Note

log = logging.getLogger(__name__)

# So that the view still has its full length after some bans.
SPARE_PLACES = 20
# A view is read by programs, so its text does not follow the language setting.
VIEW_WORDING = Wording("en")


def current_ranking(workspace: Workspace, method: str | None = None) -> Ranking:
    settings = workspace.settings.ranking.model_copy(update={"method": chosen_method(workspace, method)})
    return Ranking(load_facts(workspace, [settings.method]), settings)


def publish_rankings(
    workspace: Workspace, method: str | None = None, *, early_for: Collection[str] = ()
) -> str:
    """Rank every product from all the facts, and return the id of the published run.

    `early_for` names the products whose first crawl is going on, and for whose sake it is made now.
    """
    run_id = None
    while run_id is None:
        with suppress(ForgottenMeanwhile):
            run_id = _publish_once(workspace, method, early_for)
    # Afterwards, as no list waits for them, and the room that they take is never quite given back.
    update_brands(workspace)
    return run_id


def _publish_once(workspace: Workspace, method: str | None, early_for: Collection[str]) -> str:
    with workspace.warehouse.read() as connection:
        forgotten, relabelled = read_forgotten(connection), read_relabelled(connection)
    # Read first, so that an edit during the run counts as not seen.
    edits = current_edits(workspace)
    provisional = {*early_for, *unfinished_first_crawls(workspace)}
    ranking = current_ranking(workspace, method)
    ranking.drop_leads()
    facts, name = ranking.facts, ranking.settings.method
    log.info(Note("ranking.progress.scoring", posts=len(facts.posts), products=len(facts.products)))
    results = _results(ranking, ClosePosts(workspace, ranking), provisional)
    results[tables.result_corrections] = _stored(
        tables.result_corrections, seen_corrections(ranking, relabelled)
    )
    counts = {
        "posts": len(facts.posts),
        "bloggers": len(facts.bloggers),
        "products": len(facts.products),
        "cells": len(ranking.observed),
    }
    scores = {
        "post scores": results[tables.result_post_scores]["pcr_score"],
        **{
            score: results[tables.result_rankings][score]
            for score in ("pcr_score", "score_low", "score_high")
        },
    }
    settings, models = ranking.settings.model_dump(mode="json"), model_versions(workspace)
    may_fall = explained_falls(published_runs(workspace).get(name), edits, settings, models)
    check_before_publishing(workspace, name, counts, scores, may_fall)
    if early_for:
        tops = results[tables.result_rankings].query(f"place <= {TOP}").groupby("product_key")["blog_id"]
        check_others_keep_their_lists(workspace, name, {str(key): set(top) for key, top in tops})
    elif (facts.posts["text_key"].notna() & ~facts.posts["is_read"]).any():
        edits["imports"] = ""  # A file came in after this night's analysis.
    notes = run_notes(ranking)
    for note in notes:
        log.info(note | {"code": f"ranking.note.{note['code']}"})
    summary = {
        "counts": counts,
        "note_codes": notes,
        "weights": asdict(ranking.refit.weights),
        "allowed_key": allowed_key(facts.bloggers["blog_id"][facts.bloggers["is_allowed"]]),
    }
    return publish(
        workspace.warehouse,
        name,
        results,
        as_of=facts.as_of,
        settings=settings,
        models=models,
        edits=edits,
        forgotten=forgotten,
        ends_attempt=not early_for,
        summary=summary,
        keep_runs=workspace.settings.retention.runs,
    )


def plain_records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """With None for what is unknown."""
    columns = plain_columns(table)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def rounded(table: pd.DataFrame) -> pd.DataFrame:
    """As a run stores it."""
    return table.round(dict.fromkeys(table.select_dtypes(float), DECIMALS))


def cited_posts(
    ranking: Ranking, close: ClosePosts, cells: pd.DataFrame
) -> dict[tuple[int, int], list[dict[str, Any]]]:
    """By blogger and product, for those in `cells`: their posts on it, or else those close to its subject."""
    counted = ranking.pairs[["blogger", "product", "post", "relevance", "is_sponsored", "pcr_score"]]
    counted = counted.join(ranking.facts.posts[["log_no", "title", "posted_at", "like_count"]], on="post")
    near = close.posts.assign(relevance=close.posts["certainty"], is_sponsored=False)
    posts: dict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
    for table in (counted, near):
        taken = set(posts)
        for post in plain_records(rounded(table.merge(cells))):
            if (cell := (post["blogger"], post["product"])) not in taken:
                posts[cell].append(post)
    return posts


def _results(ranking: Ranking, close: ClosePosts, provisional: set[str]) -> dict[sa.Table, pd.DataFrame]:
    facts = ranking.facts
    keys = np.array([product.key for product in facts.products], object)

    def named(table: pd.DataFrame) -> pd.DataFrame:
        blog_ids = facts.bloggers["blog_id"].array[table["blogger"]]
        return table.assign(blog_id=blog_ids, product_key=pd.array(keys[table["product"]], "str"))

    pairs, copies = ranking.pairs.iloc[: len(ranking.about)], ranking.copies
    blog_ids, log_nos = facts.posts["blog_id"].array, facts.posts["log_no"].array
    models = {"model": pack(ranking.model), "catalogue": pack(ranking.subjects.catalogue)}
    frames = {
        tables.result_post_scores: named(pairs).assign(log_no=log_nos[pairs["post"]]),
        tables.result_cells: named(ranking.observed),
        tables.result_bloggers: ranking.summaries,
        tables.result_copies: copies.assign(
            blog_id=blog_ids[copies["post"]],
            log_no=log_nos[copies["post"]],
            author_id=blog_ids[copies["earlier"]],
            earlier_log_no=log_nos[copies["earlier"]],
        ),
        tables.result_products: describe_lists(ranking).assign(
            as_of=close.dates,
            subject_key=[close.subject_keys.get(key) for key in keys],
            is_provisional=[product.name in provisional for product in facts.products],
        ),
        tables.result_close_posts: named(close.posts),
        tables.result_rankings: _lists(ranking, close),
        tables.result_models: pd.DataFrame({"part": list(models), "content": list(models.values())}),
    }
    return {table: _stored(table, frame) for table, frame in frames.items()}


def _stored(table: sa.Table, frame: pd.DataFrame) -> pd.DataFrame:
    """The table's columns in the order of its key, which is the quickest to insert."""
    frame = frame.reindex(columns=[column.name for column in table.c if column.name != "run_id"])
    return rounded(frame).sort_values([column.name for column in table.primary_key][1:], ignore_index=True)


def _tops(ranking: Ranking, targets: list[Target]) -> Iterator[tuple[Column, np.ndarray]]:
    model, count = ranking.model, tables.STORED_PLACES + SPARE_PLACES
    if ranking.method.is_literal:
        yield from top_lists(model.fill, len(targets), ranking.is_eligible, count)
        return
    for target in targets:
        column = model.fill.column(target, np.empty(0, int))
        yield column, column.best(ranking.is_eligible & model.is_on_subject(target), count)


def _lists(ranking: Ranking, close: ClosePosts) -> pd.DataFrame:
    products, model = ranking.facts.products, ranking.model
    targets = [close.target(index) for index in range(len(products))]
    lists = [
        pd.DataFrame(model.placings(target, column, rows)).assign(
            product=target.position, product_key=product.key, place=np.arange(len(rows)) + 1
        )
        for product, target, (column, rows) in zip(products, targets, _tops(ranking, targets), strict=True)
    ]
    if not lists:
        return pd.DataFrame()
    placed = pd.concat(lists, ignore_index=True)
    summaries = rounded(ranking.summaries.drop(columns=["pcr_score", "post_count"]))
    placed = placed.join(summaries, on="blogger").assign(method=ranking.settings.method)
    posts = cited_posts(ranking, close, placed[["blogger", "product"]])
    nearest = [products[index] if index >= 0 else None for index in placed["nearest"]]
    return placed.assign(
        nearest_key=[product and product.key for product in nearest],
        reasons=[
            sentences(
                reasons_for(row, posts[row["blogger"], row["product"]], product.name if product else None),
                VIEW_WORDING,
            )
            for row, product in zip(plain_records(placed), nearest, strict=True)
        ],
    )
