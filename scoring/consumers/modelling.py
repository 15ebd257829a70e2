"""All three consumer models, from evidence to the tables that are published."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from scoring.consumers.audience.audience_tables import Audiences, brand_table
from scoring.consumers.audience.brand_texts import brand_text_table
from scoring.consumers.evidence import Evidence, Report
from scoring.consumers.preference.hownet import HowNet
from scoring.consumers.preference.preference_table import preference_table
from scoring.consumers.preference.tendency import rate_texts
from scoring.consumers.recommendations.recommendation_tables import (
    recommendation_table,
    rule_table,
    user_table,
)
from scoring.consumers.settings import ConsumerSettings
from scoring.notes import Note

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Results:
    tables: dict[str, pd.DataFrame]
    """By the name of the table that holds each, less `result_`. A `reason` is a note."""
    counts: dict[str, int]
    report: Report


def model_consumers(
    evidence: Evidence,
    imported_brands: pd.DataFrame,
    settings: ConsumerSettings,
    lexicon: Mapping[str, float] | None = None,
    hownet: HowNet | None = None,
) -> Results:
    events, report = evidence.events, Report()
    sentiments, stars = events["sentiment"].to_numpy(float), events["rating"].to_numpy(float)
    tendencies = rate_texts(evidence.readings, sentiments, stars, settings.tendency, lexicon, hownet)
    report.trials += tendencies.trials
    report.methods["stars from text"] = tendencies.method
    report.notes += filter(None, [tendencies.note])
    history = evidence.history(tendencies.stars)

    log.info(Note("consumers.progress.matching", users=history.size("user"), brands=history.size("brand")))
    brands = brand_table(evidence, imported_brands)
    audiences = Audiences.of(evidence, history, brands)
    audience_table, brands["favourable_count"], best_matches = audiences.tables(settings.audience_size)
    listed = audience_table["brand"].value_counts()
    brands["audience_count"] = listed.reindex(brands["brand"], fill_value=0).to_numpy()
    users = user_table(history).assign(nearest_brand=audiences.nearest(best_matches, settings, report))
    log.info(Note("consumers.progress.brands"))
    preferences = preference_table(evidence, history, brands, settings, report)
    log.info(Note("consumers.progress.products"))
    tables = {
        "brands": brands,
        "brand_texts": brand_text_table(evidence, brands),
        "audiences": audience_table,
        "consumers": users,
        "brand_preferences": preferences,
        "recommendations": recommendation_table(history, settings, report),
        "rules": rule_table(history, settings, report),
    }
    counts = {
        "texts": int(events["text"].notna().sum()),
        "nameless": int(events["user"].isna().sum()),
        "users": history.size("user"),
        "products": history.size("product"),
        "brands": len(brands),
        "brands without tags": int(brands["tag_source"].isna().sum()),
    }
    return Results(tables, counts, report)
