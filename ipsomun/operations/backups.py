"""Backing up and restoring. Restoring a SQLite warehouse into PostgreSQL is also how a workspace moves."""

import logging
from pathlib import Path

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.operations.forget import clear_traces
from ipsomun.warehouse.backups import replace_rows, upgraded_copy, write_backup
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.erasing import erase_forgotten
from ipsomun.warehouse.schema import load_declarations, now
from ipsomun.warehouse.tables.corrections import forgotten_people
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)


def back_up(workspace: Workspace, path: Path | None = None) -> Path:
    """Write a backup to `path`, which may be a folder. Without one, the workspace keeps the newest few."""
    if path is None:
        return _automatic_backup(workspace, "backup")
    if path.is_dir():
        path = _new_name(path, "backup")
    if path.exists():
        raise UserError("operations.backup.exists", path=str(path))
    write_backup(workspace.warehouse, path)
    return path


def restore(workspace: Workspace, path: Path | None = None) -> tuple[Path, Path | None]:
    """Replace the warehouse's rows with a backup's, by default the newest, in one transaction.

    Returns that backup, and the one made of what it replaced. People forgotten since stay forgotten.
    """
    if path is None and not (path := max(workspace.folder("backups").glob("backup-*.sqlite"), default=None)):
        raise UserError("operations.backup.none", folder=str(workspace.folder("backups")))
    # As the only writer, so that nothing is written between the safety copy and the change.
    with (
        upgraded_copy(path, workspace.home) as copy,
        copy.read() as source,
        workspace.warehouse.write() as target,
    ):
        replaced = _automatic_backup(workspace, "before-restore") if _has_rows(target) else None
        forgotten = read_rows(target, sa.select(forgotten_people))
        log.info(Note("operations.backup.restoring", path=str(path)))
        replace_rows(source, target)
        insert_rows(target, forgotten_people, forgotten, "ignore")
        erased = erase_forgotten(target)
    if erased:
        clear_traces(workspace)
    return path, replaced


def start_afresh(workspace: Workspace) -> Path | None:
    """Empty the warehouse, and return the backup of what it held, if it held anything."""
    with workspace.warehouse.write() as connection:
        replaced = _automatic_backup(workspace, "before-demo") if _has_rows(connection) else None
        for table in reversed(load_declarations().sorted_tables):
            connection.execute(table.delete())
    return replaced


def _has_rows(connection: sa.Connection) -> bool:
    tables = load_declarations().sorted_tables
    return any(connection.scalar(sa.select(sa.exists().select_from(table))) for table in tables)


def _automatic_backup(workspace: Workspace, kind: str) -> Path:
    folder = workspace.folder("backups")
    path = _new_name(folder, kind)
    write_backup(workspace.warehouse, path)
    for old in sorted(folder.glob(f"{kind}-????????-??????-??.sqlite"))[
        : -workspace.settings.retention.backups
    ]:
        old.unlink()
    return path


def _new_name(folder: Path, kind: str) -> Path:
    stem = f"{kind}-{now():%Y%m%d-%H%M%S}"
    taken = [int(path.stem[-2:]) for path in folder.glob(f"{stem}-[0-9][0-9].sqlite")]
    return folder / f"{stem}-{max(taken, default=0) + 1:02}.sqlite"
