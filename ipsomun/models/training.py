"""Training a model, and promoting it only if it tests better."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ipsomun.errors import UserError
from ipsomun.models.examples import file_examples, warehouse_examples
from ipsomun.models.text_files import Data, data_name
from ipsomun.models.versions import active_version, active_weights, record_attempt
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.promotion import from_corpus, from_examples
from scoring.classifiers.storage import pack, unpack, version_of

log = logging.getLogger(__name__)


def train_model(
    workspace: Workspace, entry: Entry, data: Data = None, out: Path | None = None
) -> dict[str, Any]:
    """Train afresh on the corpus folder, or fine-tune on a labelled file or the warehouse.

    `out` gets the new weights whether or not they are promoted.
    """
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise UserError(f"Cannot write {out}. Give --out a file in a folder that exists.")
    # A second run must start from what the first one promoted.
    with workspace.warehouse.lock(f"train-{entry.name}-{entry.language}"):
        current = unpack(active_weights(workspace, entry))
        if isinstance(data, Path):
            candidate, trial = from_corpus(entry, current, data)
        else:
            examples = file_examples(entry, data) if data else warehouse_examples(workspace, entry)
            log.info("Fine-tuning %s on %s examples", entry.title, f"{len(examples):,}")
            candidate, trial = from_examples(entry, current, examples)
        weights, source = pack(candidate), data_name(data)
        record_attempt(workspace, entry, weights, source, asdict(trial), trial.is_promoted)
    if out:
        out.write_bytes(weights)
    made = {"model": entry.name, "language": entry.language, "source": source, "version": version_of(weights)}
    return made | asdict(trial) | {"active_version": active_version(workspace, entry)}
