"""Reading each new text once: its terms, counts, objective share and ad-likeness."""

import logging
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.models.versions import active_model, model_versions
from ipsomun.warehouse.bulk import batched, insert_rows
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.morphemes import Tokens, tokenise
from scoring.text.terms import pack_terms
from scoring.text.user_dictionary import dictionary_version

log = logging.getLogger(__name__)

# Raise this when a change in the code gives a text other counts: every text is then read again.
RULES_VERSION = 1
TEXTS_PER_BATCH = 800


def profile_version(workspace: Workspace) -> str:
    models = model_versions(workspace)
    words = dictionary_version(workspace.settings.analysis.user_words)
    return f"{RULES_VERSION}/{words}/{models['objectivity']}/{models['ad-likeness']}"


def unread_text_keys(workspace: Workspace, shard: Shard = EVERYTHING) -> list[int]:
    key, profile = fact_posts.c.text_key, analysis_profiles.c
    is_read = sa.exists().where(profile.text_key == key, profile.version == profile_version(workspace))
    query = sa.select(key).distinct().where(key.is_not(None), shard.holds(key), ~is_read).order_by(key)
    with workspace.warehouse.read() as connection:
        return list(connection.scalars(query))


def profile_texts(workspace: Workspace, shard: Shard = EVERYTHING) -> int:
    """Read the shard's texts that this version has not read, and return how many there were."""
    if not (keys := unread_text_keys(workspace, shard)):
        return 0
    version = profile_version(workspace)
    models = active_model(workspace, "objectivity"), active_model(workspace, "ad-likeness")
    dictionary = user_dictionary(workspace)
    done = 0
    for batch in batched(keys, TEXTS_PER_BATCH):
        texts = workspace.warehouse.rows(sa.select(fact_texts).where(fact_texts.c.text_key.in_(batch)))
        profiles = _profiles([row["text"] for row in texts], dictionary, *models)
        profiles = profiles.assign(text_key=[row["text_key"] for row in texts], version=version)
        with workspace.warehouse.write() as connection:
            insert_rows(connection, analysis_profiles, profiles, "replace")
        done += len(batch)
        log.info(Note("analysis.progress.read", part=shard.label, done=done, total=len(keys)))
    return done


def _profiles(texts: list[str], dictionary: Path | None, objectivity: Any, ad_likeness: Any) -> pd.DataFrame:
    bodies = [split_appended_ocr(text)[0] for text in texts]
    tokens = tokenise(bodies, dictionary)
    noun_counts, josa_counts = tokens.noun_and_josa_counts()
    sentence_counts = np.bincount(tokens.text_of_sentence, minlength=len(tokens))
    is_objective = objectivity.sentence_probabilities(tokens) >= 0.5
    objective_counts = np.bincount(tokens.text_of_sentence[is_objective], minlength=len(tokens))
    return pd.DataFrame(
        {
            "character_count": _character_counts(tokens),
            "word_count": tokens.count_in_each_text(lambda morpheme: not morpheme.is_symbol),
            "noun_count": noun_counts,
            "josa_count": josa_counts,
            "sentence_count": sentence_counts,
            "objective_share": objective_counts / np.where(sentence_counts, sentence_counts, np.nan),
            # Rounded, so that the last digits of a sum cannot differ between batches or machines.
            "ad_likeness": np.round(np.asarray(ad_likeness.score_posts(bodies, tokens), np.float64), 4),
            "terms": pack_terms(tokens),
        }
    )


def _character_counts(tokens: Tokens) -> np.ndarray:
    lengths = tokens.of_each_token(lambda morpheme: len(morpheme.surface), np.int64)
    return np.bincount(tokens.text_of_token, lengths, minlength=len(tokens)).astype(np.int64)
