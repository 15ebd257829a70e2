"""Reading each new text once for cues, a business voice and a fingerprint."""

import logging

from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.analysis.text_batches import text_batches, unread_keys
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.tables.profiles import analysis_signals
from ipsomun.workspace import Workspace
from scoring.classifiers.storage import shipped_version
from scoring.influencers.posts.signals import CUE_KEYS, fingerprint
from scoring.influencers.screening.voice import VOICE_WEIGHTS, business_voices
from scoring.notes import Note
from scoring.text.normalise import content_key
from scoring.text.phrases import PhraseCounter, spellings

log = logging.getLogger(__name__)

# Raise this when a change in the code gives a text other signals.
RULES_VERSION = 1
TEXTS_PER_BATCH = 2_000


def read_post_signals(workspace: Workspace, shard: Shard = EVERYTHING) -> int:
    """Read the shard's new texts, and return how many."""
    version = f"{RULES_VERSION}/{content_key(chr(10).join(CUE_KEYS)):x}/{shipped_version(VOICE_WEIGHTS)}"
    keys = unread_keys(workspace, analysis_signals, version, shard)
    counter = PhraseCounter(CUE_KEYS)
    for texts in text_batches(workspace, keys, TEXTS_PER_BATCH):
        rows, spelt = [], []
        for key, body in texts.items():
            text, tight = spellings(body)
            found = {"phrases": counter.count(text, tight), "fingerprint": fingerprint(tight)}
            rows.append({"text_key": key, "version": version, **found})
            spelt.append(text)
        for read, voice in zip(rows, business_voices(spelt), strict=True):
            read["business_voice"] = voice
        with workspace.warehouse.write() as connection:
            insert_rows(connection, analysis_signals, rows, "replace")
    if keys:
        log.info(Note("analysis.progress.searched", part=shard.label, total=len(keys)))
    return len(keys)
