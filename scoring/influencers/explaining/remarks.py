"""What a run has to say about each product's list, and about what was missing."""

import numpy as np
import pandas as pd

from scoring.influencers.pipeline import Ranking
from scoring.influencers.posts.senses import several_senses
from scoring.influencers.settings import LEAST_MISSING_SHARE, TOP
from scoring.notes import Note


def run_notes(ranking: Ranking) -> list[Note]:
    facts = ranking.facts
    posts, bloggers = facts.posts[facts.posts["is_read"]], facts.bloggers[ranking.model.has_posts]
    notes: list[Note] = [] if posts["labelled_comments"].any() else [Note("no_comment_texts")]
    sources = {
        "visitors": bloggers["daily_visitors"],
        "neighbours": bloggers["neighbor_count"],
        "likes": posts["like_count"],
        "comments": posts["comment_count"],
    }
    for source, values in sources.items():
        if (share := float(values.isna().mean())) >= LEAST_MISSING_SHARE:
            is_unearned = source in ("visitors", "neighbours") and not ranking.method.is_literal
            code = f"unearned_{source}" if is_unearned else f"missing_{source}"
            notes.append(Note(code, share=round(share, 2)))
    if ranking.parts["tfidf_score"].isna().all():
        notes.append(Note("no_contrast"))
    return notes + ranking.refit.notes


def describe_lists(ranking: Ranking) -> pd.DataFrame:
    """A row for each product."""
    facts, cells, model = ranking.facts, ranking.observed, ranking.model
    count = len(facts.products)
    writers = np.bincount(cells["product"], minlength=count)
    hireable = (
        np.bincount(cells["product"], ranking.is_eligible[cells["blogger"]], count).astype(int).tolist()
    )
    senses = several_senses(facts, ranking.vectors, ranking.mentions)
    notes, similar = [], []
    for index, product in enumerate(facts.products):
        alike = sorted(
            zip(*(part.tolist() for part in model.similar.row(index)), strict=True), key=lambda pair: -pair[1]
        )
        similar.append(
            [{"product_key": facts.products[other].key, "similarity": value} for other, value in alike]
        )
        own = [senses[index]] if index in senses else []
        if hireable[index] < TOP:
            own.append(Note("few_wrote", count=hireable[index]) if hireable[index] else Note("none_wrote"))
        if not alike and not writers[index]:
            own.append(Note("nothing_alike"))
        if product.is_it is None and writers[index]:
            own.append(Note("kind_unknown"))
        notes.append(own)
    return pd.DataFrame(
        {
            "product_key": [product.key for product in facts.products],
            "position": np.arange(count),
            "found_count": np.bincount(ranking.mentions["product"], minlength=count),
            "post_count": np.bincount(ranking.about["product"], minlength=count),
            "blogger_count": writers,
            "similar_products": similar,
            "notes": notes,
        }
    )
