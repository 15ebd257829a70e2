"""Reading each new text once: its terms, counts, objective share and ad-likeness."""

import logging
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.analysis.text_batches import text_batches, unread_keys
from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.models.versions import active_model, model_versions
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.subjects.compounds import pack_compounds
from scoring.text.morphemes import Tokens, tokenise
from scoring.text.terms import pack_terms
from scoring.text.user_dictionary import dictionary_version

log = logging.getLogger(__name__)

# Raise this when a change in the code gives a text other counts: every text is then read again.
RULES_VERSION = 2
TEXTS_PER_BATCH = 800


def profile_version(workspace: Workspace) -> str:
    models = model_versions(workspace)
    words = dictionary_version(workspace.settings.analysis.user_words)
    return f"{RULES_VERSION}/{words}/{models['objectivity']}/{models['ad-likeness']}"


def unread_text_keys(workspace: Workspace, shard: Shard = EVERYTHING) -> list[int]:
    return unread_keys(workspace, analysis_profiles, profile_version(workspace), shard)


def profile_texts(workspace: Workspace, shard: Shard = EVERYTHING) -> int:
    """Read the shard's texts that this version has not read, and return how many there were."""
    if not (keys := unread_text_keys(workspace, shard)):
        return 0
    version = profile_version(workspace)
    models = active_model(workspace, "objectivity"), active_model(workspace, "ad-likeness")
    dictionary = user_dictionary(workspace)
    done = 0
    for texts in text_batches(workspace, keys, TEXTS_PER_BATCH):
        profiles = _profiles(list(texts.values()), dictionary, *models)
        profiles = profiles.assign(text_key=list(texts), version=version)
        with workspace.warehouse.write() as connection:
            insert_rows(connection, analysis_profiles, profiles, "replace")
        done += len(texts)
        log.info(Note("analysis.progress.read", part=shard.label, done=done, total=len(keys)))
    return done


def _profiles(bodies: list[str], dictionary: Path | None, objectivity: Any, ad_likeness: Any) -> pd.DataFrame:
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
            "compounds": pack_compounds(tokens),
        }
    )


def _character_counts(tokens: Tokens) -> np.ndarray:
    lengths = tokens.of_each_token(lambda morpheme: len(morpheme.surface), np.int64)
    return np.bincount(tokens.text_of_token, lengths, minlength=len(tokens)).astype(np.int64)
