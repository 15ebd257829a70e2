"""Which version of each model is in use: the newest promoted one, or else the one that is shipped."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, Required, TypedDict, cast

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.models import trained_models
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import ENTRIES, Entry, find_entry
from scoring.classifiers.recipe import Classifier
from scoring.classifiers.storage import shipped_version, unpack, version_of

if TYPE_CHECKING:
    from scoring.classifiers.promotion import Trial

_stored = trained_models.c
_loaded: dict[Entry, Classifier] = {}


class VersionRow(TypedDict, total=False):
    """A row that `model list` prints. The shipped version has no trial."""

    model: Required[str]
    language: Required[str]
    number: Required[int]
    version: Required[str]
    state: Required[str]
    trained_at: datetime
    source: str
    measure: str
    tested_on: int
    before: float | None
    after: float | None
    is_promoted: bool
    reason: str
    is_active: Required[bool]


def active_model(workspace: Workspace, name: str, language: str = "ko") -> Any:
    """It has `.version`, and `.probabilities(texts)` of its first label."""
    entry = find_entry(name, language)
    if entry not in _loaded or _loaded[entry].version != active_version(workspace, entry):
        weights = active_weights(workspace, entry)
        _loaded[entry] = entry.recipe.load(unpack(weights), version_of(weights))
    return _loaded[entry]


def active_weights(workspace: Workspace, entry: Entry) -> bytes:
    return workspace.warehouse.scalar(_promoted(entry, _stored.weights)) or entry.recipe.weights.read_bytes()


def active_version(workspace: Workspace, entry: Entry) -> str:
    promoted = workspace.warehouse.scalar(_promoted(entry, _stored.version))
    return promoted or shipped_version(entry.recipe.weights)


def model_versions(workspace: Workspace) -> dict[str, str]:
    """Of the trained models that a night uses."""
    nightly = [entry for entry in ENTRIES if entry.is_trained and entry.language == "ko"]
    return {entry.name: active_version(workspace, entry) for entry in nightly}


def record_attempt(workspace: Workspace, entry: Entry, weights: bytes, source: str, trial: "Trial") -> None:
    with workspace.warehouse.write() as connection:
        last = connection.scalar(sa.select(sa.func.max(_stored.number)).where(_is_of(entry)))
        row = {
            "model": entry.name,
            "language": entry.language,
            "number": (last or 0) + 1,
            "version": version_of(weights),
            "state": "promoted" if trial.is_promoted else "rejected",
            "trained_at": now(),
            "source": source,
            "trial": vars(trial),
            "weights": weights if trial.is_promoted else None,
        }
        insert_rows(connection, trained_models, [row])


def roll_back(workspace: Workspace, entry: Entry) -> str:
    """Return to the version that was in use before the last promotion, and name it."""
    with workspace.warehouse.write() as connection:
        if (number := connection.scalar(_promoted(entry, _stored.number))) is None:
            raise UserError("models.nothing_to_roll_back", model=entry.title)
        last = trained_models.update().where(_is_of(entry), _stored.number == number)
        connection.execute(last.values(state="rolled_back"))
    return active_version(workspace, entry)


def version_rows(workspace: Workspace, entry: Entry, wording: Wording) -> list[VersionRow]:
    """The shipped version, then every attempt."""
    columns = _stored["number", "version", "state", "trained_at", "source", "trial"]
    query = sa.select(*columns).where(_is_of(entry)).order_by(_stored.number)
    rows = [{"number": 0, "version": shipped_version(entry.recipe.weights), "state": "shipped"}]
    for row in workspace.warehouse.rows(query):
        trial = row.pop("trial")
        # Release 0.1 stored a reason as an English sentence.
        reason = trial["reason"] if isinstance(trial["reason"], str) else wording(trial["reason"])
        rows.append(row | trial | {"reason": reason})
    in_use = workspace.warehouse.scalar(_promoted(entry, _stored.number)) or 0
    names = {"model": entry.name, "language": entry.language}
    return [cast(VersionRow, names | row | {"is_active": row["number"] == in_use}) for row in rows]


def _is_of(entry: Entry) -> sa.ColumnElement[bool]:
    return (_stored.model == entry.name) & (_stored.language == entry.language)


def _promoted(entry: Entry, column: sa.Column[Any]) -> sa.Executable:
    query = sa.select(column).where(_is_of(entry), _stored.state == "promoted")
    return query.order_by(_stored.number.desc()).limit(1)
