"""A brand's tags, and how well bloggers' posts match them. Neither needs a refresh."""

from collections.abc import Sequence

import pandas as pd
import sqlalchemy as sa

from ipsomun.consumers import inputs
from ipsomun.consumers.results import brand_profile, consumers_run, require_tags
from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import batched
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.workspace import Workspace
from scoring.consumers.audience.brand_tags import stated_tags
from scoring.consumers.audience.compatibility import match_texts
from scoring.text.appended_ocr import split_appended_ocr

POSTS_PER_BLOGGER = 30
BLOGGERS_PER_BATCH = 30


def brand_fit(workspace: Workspace, brand: str, blog_ids: Sequence[str]) -> dict[str, float | None]:
    """The Compatibility Index of each blogger's newest posts; None where no post mentions a tag."""
    dictionary, models = inputs.shop_dictionary(workspace), inputs.sentiment_models(workspace)
    # A topic's name may be two words, as in 크기·용량.
    tags = [word for tag in brand_tags(workspace, brand) for word in tag.split("·")]
    fits: dict[str, float | None] = {}
    for batch in batched(dict.fromkeys(blog_ids), BLOGGERS_PER_BATCH):
        posts = _newest_posts(workspace, batch)
        bodies = [split_appended_ocr(text)[0] for text in posts["text"]]
        matches = match_texts(
            bodies, pd.Index(batch).get_indexer(posts["blog_id"]), len(batch), tags, models, dictionary
        )
        for blog_id, index, mentions in zip(batch, *matches.index(range(len(tags))), strict=True):
            fits[blog_id] = float(index) if mentions else None
    return fits


def brand_tags(workspace: Workspace, brand: str) -> list[str]:
    """As imported, which needs no refresh; else as the last refresh drew them from reviews."""
    stated = stated_tags(inputs.imported_brands(workspace), [brand], inputs.shop_dictionary(workspace))
    if tags := stated["given"][0] or stated["description"][0]:
        return tags
    if consumers_run(workspace) is None:
        raise UserError("consumers.error.unknown_tags", brand=brand)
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
