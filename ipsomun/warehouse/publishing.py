"""Publishing: a run's rows and the pointer to them change in one transaction."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
import xxhash

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import ROWS_PER_FRAME, Warehouse, read_rows
from ipsomun.warehouse.forgotten import Forgotten, read_forgotten
from ipsomun.warehouse.schema import load_declarations, now
from ipsomun.warehouse.tables.runs import Edits, publications, run_attempts, runs

if TYPE_CHECKING:
    import pandas as pd


class ForgottenMeanwhile(Exception):
    """The results may hold someone who was erased while they were computed."""


def publish(
    warehouse: Warehouse,
    name: str,
    results: Mapping[sa.Table, "pd.DataFrame"],
    *,
    as_of: datetime | None,
    settings: dict[str, Any],
    models: dict[str, Any],
    summary: dict[str, Any],
    keep_runs: int,
    edits: Edits | None = None,
    forgotten: Forgotten | None = None,
    ends_attempt: bool = True,
) -> str:
    """Store `results` (without `run_id`), show them to readers, drop old runs, and return the run's id.

    `forgotten` are those who had been when the facts were read.
    """
    run: dict[str, Any] = {
        "name": name,
        "as_of": as_of,
        "settings": settings,
        "models": models,
        "summary": summary,
    }
    run_id = _fingerprint(run, results)
    with warehouse.write() as connection:
        if forgotten is not None and forgotten != read_forgotten(connection):
            raise ForgottenMeanwhile
        earlier = recent_runs(connection, name)
        # A rename, an undo or an erasure changes the rows of the runs that are kept.
        if not any(
            (other["run_id"], other["edits"]) == (run_id, edits)
            and not other["summary"].get("is_fall_expected")
            for other in earlier
        ):
            drop_runs(connection, [run_id])
            for table, frame in results.items():
                for part in _parts(frame):
                    insert_rows(connection, table, part.assign(run_id=run_id))
        sequence = earlier[0]["sequence"] + 1 if earlier else 1
        run |= {"run_id": run_id, "sequence": sequence, "published_at": now(), "edits": edits}
        insert_rows(connection, runs, [run], "replace")
        insert_rows(connection, publications, [{"name": name, "run_id": run_id}], "replace")
        if ends_attempt:
            connection.execute(run_attempts.delete().where(run_attempts.c.name == name))
        drop_runs(connection, [other["run_id"] for other in recent_runs(connection, name)[keep_runs:]])
    return run_id


def recent_runs(connection: sa.Connection, name: str) -> list[dict[str, Any]]:
    """The kept runs under `name`, the published one first."""
    return read_rows(connection, sa.select(runs).where(runs.c.name == name).order_by(runs.c.sequence.desc()))


def result_tables() -> list[sa.Table]:
    return [table for table in load_declarations().sorted_tables if table.info.get("is_result")]


def drop_runs(connection: sa.Connection, run_ids: list[str]) -> None:
    if run_ids:
        for table in (*result_tables(), publications, runs):
            connection.execute(table.delete().where(table.c.run_id.in_(run_ids)))


def _fingerprint(run: dict[str, Any], results: Mapping[sa.Table, "pd.DataFrame"]) -> str:
    from pandas.util import hash_pandas_object

    digest = xxhash.xxh3_64(json.dumps(run, sort_keys=True, default=str).encode())
    for table, frame in results.items():
        digest.update(table.name.encode())
        for name in frame:
            for values in _parts(frame[name]):
                plain = values.map(_digest_of) if values.dtype == object else values
                digest.update(hash_pandas_object(plain, index=False).to_numpy().tobytes())
    return digest.hexdigest()


def _digest_of(value: object) -> str:
    return xxhash.xxh3_64_hexdigest(value) if isinstance(value, bytes) else repr(value)


def _parts(table: Any) -> Iterator[Any]:
    return (table.iloc[first : first + ROWS_PER_FRAME] for first in range(0, len(table), ROWS_PER_FRAME))
