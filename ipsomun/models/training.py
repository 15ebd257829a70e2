"""Training a model, and promoting it only if it tests better."""

import logging
from dataclasses import dataclass
from pathlib import Path

from ipsomun.errors import UserError
from ipsomun.messages.wording import Wording
from ipsomun.models.examples import file_examples, warehouse_examples
from ipsomun.models.research import research_module
from ipsomun.models.text_files import Data, data_name
from ipsomun.models.versions import active_version, active_weights, record_attempt
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.promotion import from_examples
from scoring.classifiers.storage import pack, unpack, version_of
from scoring.notes import Note

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Training:
    """A row that `train` prints. Its middle is the trial."""

    model: str
    language: str
    source: str
    version: str
    measure: str
    tested_on: int
    before: float | None
    after: float | None
    is_promoted: bool
    reason: str
    active_version: str


def train_model(
    workspace: Workspace, entry: Entry, wording: Wording, data: Data = None, out: Path | None = None
) -> Training:
    """Train afresh on the corpus folder, or fine-tune on a labelled file or the warehouse.

    `out` gets the new weights whether or not they are promoted.
    """
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise UserError("models.cannot_write", path=str(out))
    # A second run must start from what the first one promoted.
    with workspace.warehouse.lock(f"train-{entry.name}-{entry.language}"):
        current = unpack(active_weights(workspace, entry))
        if isinstance(data, Path):
            candidate, trial = research_module("models.corpus_runs").train_afresh(entry, current, data)
        else:
            examples = file_examples(entry, data) if data else warehouse_examples(workspace, entry)
            log.info(Note("models.fine_tuning", model=entry.title, count=len(examples)))
            candidate, trial = from_examples(entry, current, examples)
        weights, source = pack(candidate), data_name(data)
        record_attempt(workspace, entry, weights, source, trial)
    if out:
        out.write_bytes(weights)
    return Training(
        entry.name,
        entry.language,
        source,
        version_of(weights),
        **vars(trial) | {"reason": wording(trial.reason)},
        active_version=active_version(workspace, entry),
    )
