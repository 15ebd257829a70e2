"""What the consumer models read from the warehouse. Each text is read by the models once."""

import logging
from pathlib import Path

import pandas as pd
import sqlalchemy as sa

from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.consumers.changes import reading_version
from ipsomun.consumers.topic_tags import among_few, load_topic_tags
from ipsomun.models.versions import active_model
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched, insert_rows
from ipsomun.warehouse.database import read_frame
from ipsomun.warehouse.tables.consumers.facts import (
    analysis_opinions,
    fact_brands,
    fact_opinions,
    fact_polar_words,
    fact_sememes,
    fact_word_senses,
)
from ipsomun.warehouse.tables.shop import reviews
from ipsomun.workspace import Workspace
from scoring.consumers.english_sentiment import positive_probabilities
from scoring.consumers.events import events_of
from scoring.consumers.evidence import Evidence
from scoring.consumers.preference.hownet import HowNet
from scoring.consumers.reading.clauses import SHOP_WORDS, SentimentModels
from scoring.consumers.reading.stored_readings import read_texts
from scoring.notes import Note
from scoring.text.normalise import content_key

log = logging.getLogger(__name__)

TEXTS_PER_BATCH = 4_000


def sentiment_models(workspace: Workspace) -> SentimentModels:
    """A model is loaded when a text in its language first needs it."""
    return {
        "en": positive_probabilities,
        "ko": lambda texts: active_model(workspace, "sentiment", "ko").probabilities(texts),
        "zh": lambda texts: active_model(workspace, "sentiment", "zh").probabilities(texts),
    }


def shop_dictionary(workspace: Workspace) -> Path | None:
    return user_dictionary(workspace, SHOP_WORDS)


def imported_brands(workspace: Workspace) -> pd.DataFrame:
    brand = fact_brands.c
    query = sa.select(brand.brand, brand.tags, brand.description, brand.observed_at)
    return workspace.warehouse.frame(query).sort_values(["observed_at", "brand"], na_position="first")


def load_events(workspace: Workspace, brands: pd.DataFrame, writers_start: str = "") -> pd.DataFrame:
    """With `writers_start`, only of those whose names start so."""
    opinion = fact_opinions.c
    names = "user", "opinion_id", "text", "brand", "age", "gender", "written_at"
    of_reviews, of_opinions = sa.select(reviews), sa.select(*(opinion[name] for name in names))
    if writers_start:
        of_reviews = of_reviews.where(reviews.c.reviewer.startswith(writers_start, autoescape=True))
        of_opinions = of_opinions.where(opinion.user.startswith(writers_start, autoescape=True))
    with workspace.warehouse.read() as connection:
        reviewed, opinions = read_frame(connection, of_reviews), read_frame(connection, of_opinions)
    # Sorted here, because databases differ in how they order text.
    reviewed, opinions = (
        reviewed.sort_values(["shop", "review_id"]),
        opinions.sort_values(["user", "opinion_id"]),
    )
    return events_of(reviewed, opinions, brands["brand"])


def load_evidence(workspace: Workspace, events: pd.DataFrame) -> Evidence:
    """Read the texts that are new, and drop the readings of those that are gone."""
    version, dictionary, cached = reading_version(workspace), shop_dictionary(workspace), analysis_opinions.c
    keys = _text_keys(events)
    texts = dict(zip(keys.dropna().tolist(), events["text"].dropna(), strict=True))
    with workspace.warehouse.write() as connection:
        connection.execute(analysis_opinions.delete().where(cached.version != version))
        stored = set(connection.scalars(sa.select(cached.text_key)))
        for batch in batched(stored - texts.keys(), KEYS_PER_QUERY):
            connection.execute(analysis_opinions.delete().where(cached.text_key.in_(batch)))
    unread, done = sorted(texts.keys() - stored), 0
    for batch in batched(unread, TEXTS_PER_BATCH):
        readings = read_texts([texts[key] for key in batch], sentiment_models(workspace), dictionary)
        with workspace.warehouse.write() as connection:
            insert_rows(
                connection, analysis_opinions, readings.assign(text_key=batch, version=version), "replace"
            )
        done += len(batch)
        log.info(Note("consumers.progress.read", done=done, total=len(unread)))
    return stored_evidence(workspace, events, keys)


def stored_evidence(workspace: Workspace, events: pd.DataFrame, keys: pd.Series | None = None) -> Evidence:
    """From the readings that are kept. It changes nothing."""
    keys = _text_keys(events) if keys is None else keys
    query = sa.select(analysis_opinions).where(among_few(analysis_opinions.c.text_key, keys))
    readings = workspace.warehouse.frame(query).set_index("text_key")
    return Evidence.of(
        events, readings.reindex(keys.array), load_topic_tags(workspace, keys), shop_dictionary(workspace)
    )


def _text_keys(events: pd.DataFrame) -> pd.Series:
    return pd.Series([None if pd.isna(text) else content_key(text) for text in events["text"]], dtype="Int64")


def load_lexicon(workspace: Workspace) -> tuple[dict[str, float], HowNet | None]:
    """The imported polar words, and HowNet if its glossary was imported."""
    word, sense, sememe = fact_polar_words.c, fact_word_senses.c, fact_sememes.c
    with workspace.warehouse.read() as connection:
        polarities = {
            row.word: row.polarity for row in connection.execute(sa.select(word.word, word.polarity))
        }
        sememes = list(
            map(tuple, connection.execute(sa.select(sememe.sememe_id, sememe.name, sememe.parent_id)))
        )
        senses = list(map(tuple, connection.execute(sa.select(sense.word, sense.definition))))
    if senses and not sememes:
        log.info(Note("consumers.progress.no_sememes"))
    return polarities, HowNet(sememes, senses) if senses else None
