"""Refreshing the consumer models, and asking them what no published table holds."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from ipsomun.consumers import inputs
from ipsomun.consumers.changes import has_texts, inputs_mark, reading_version
from ipsomun.consumers.results import brand_profile, consumers_run, require_tags
from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import batched
from ipsomun.warehouse.publishing import publish
from ipsomun.warehouse.schema import metadata
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.warehouse.tables.consumer_results import RUN_NAME
from ipsomun.workspace import Workspace
from scoring.consumers.audience.compatibility import match_texts
from scoring.consumers.audience.tags import stated_tags
from scoring.consumers.modelling import model_consumers
from scoring.consumers.reasons import tag_reason
from scoring.text.appended_ocr import split_appended_ocr

log = logging.getLogger(__name__)

POSTS_PER_BLOGGER = 30
BLOGGERS_PER_BATCH = 30
# A run holds some twenty rows for each user, and nothing reads an earlier one.
KEPT_RUNS = 1


def refresh_consumers(workspace: Workspace) -> str:
    """Publish the results of all three models, unless nothing changed, and return the run's id."""
    with workspace.warehouse.lock(RUN_NAME):
        mark, run = inputs_mark(workspace), consumers_run(workspace)
        if run and run["summary"]["inputs"] == mark:
            log.info("The consumer results are up to date")
            return run["run_id"]
        brands, settings = inputs.imported_brands(workspace), workspace.settings.consumers
        evidence = inputs.load_evidence(workspace, inputs.load_events(workspace, brands))
        if run is None and not has_texts(workspace):
            raise UserError(
                "There are no reviews or opinions. "
                "Add some with `ipsomun import reviews FILE` or `ipsomun import opinions FILE`."
            )
        results = model_consumers(evidence, brands, settings, *inputs.load_lexicon(workspace))
        newest = evidence.events["step"].max()
        return publish(
            workspace.warehouse,
            RUN_NAME,
            {metadata.tables[f"result_{name}"]: table for name, table in results.tables.items()},
            as_of=None if pd.isna(newest) else pd.Timestamp(newest, unit="s", tz=SEOUL).to_pydatetime(),
            settings=settings.model_dump(),
            models={"reading": reading_version(workspace)},
            summary=results.summary | {"inputs": mark},
            keep_runs=KEPT_RUNS,
        )


def brand_fit(workspace: Workspace, brand: str, blog_ids: Sequence[str]) -> list[dict[str, Any]]:
    """The Compatibility Index of each blogger's newest posts; null where no post mentions a tag."""
    dictionary, models = inputs.shop_dictionary(workspace), inputs.sentiment_models(workspace)
    tags, rows = brand_tags(workspace, brand), []
    for batch in batched(dict.fromkeys(blog_ids), BLOGGERS_PER_BATCH):
        posts = _newest_posts(workspace, batch)
        bodies = [split_appended_ocr(text)[0] for text in posts["text"]]
        matches = match_texts(
            bodies, pd.Index(batch).get_indexer(posts["blog_id"]), len(batch), tags, models, dictionary
        )
        places = list(range(len(tags)))
        found = batch, *matches.index(places), matches.clear_tags(np.arange(len(batch)), places)
        for blog_id, index, mentions, sides in zip(*found, strict=True):
            reason = tag_reason(*([tags[tag] for tag in side] for side in sides))
            rows.append(
                {
                    "blog_id": blog_id,
                    "brand_fit": float(index) if mentions else None,
                    "mention_count": int(mentions),
                    "reason": reason if mentions else "No post mentions its tags",
                }
            )
    return rows


def brand_tags(workspace: Workspace, brand: str) -> list[str]:
    """As imported, which needs no refresh; else as the last refresh drew them from reviews."""
    stated = stated_tags(inputs.imported_brands(workspace), [brand], inputs.shop_dictionary(workspace))
    if tags := stated["given"][0] or stated["description"][0]:
        return tags
    if consumers_run(workspace) is None:
        raise UserError(f"No tags are known for the brand {brand}. Add them with `ipsomun import brands`.")
    return require_tags(brand_profile(workspace, brand))


def _newest_posts(workspace: Workspace, blog_ids: list[str]) -> pd.DataFrame:
    post = fact_posts.c
    age = sa.func.row_number().over(
        partition_by=post.blog_id, order_by=(post.posted_at.desc().nulls_last(), post.text_key)
    )
    ranked = sa.select(post.blog_id, post.text_key, age.label("age"))
    newest = ranked.where(post.blog_id.in_(blog_ids), post.text_key.is_not(None)).subquery()
    query = sa.select(newest.c.blog_id, fact_texts.c.text).join(
        fact_texts, fact_texts.c.text_key == newest.c.text_key
    )
    query = query.where(newest.c.age <= POSTS_PER_BLOGGER).order_by(newest.c.blog_id, newest.c.age)
    return workspace.warehouse.frame(query).drop_duplicates()
