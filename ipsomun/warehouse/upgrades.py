"""Bringing a warehouse to this program's revision: by itself, once, after a backup."""

from pathlib import Path

from ipsomun.errors import UserError
from ipsomun.warehouse.backups import write_backup
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.revisions import is_newer, known_revisions, migrate, stored_revision
from ipsomun.warehouse.schema import now


def ensure_current(warehouse: Warehouse, backups: Path) -> None:
    if _checked_revision(warehouse) == known_revisions()[-1]:
        return
    with warehouse.lock("upgrade"):
        revision = _checked_revision(warehouse)
        if revision == known_revisions()[-1]:
            return
        if revision is not None:
            write_backup(warehouse, backups / f"before-upgrade-{revision}-{now():%Y%m%d-%H%M%S}.sqlite")
        with warehouse.write() as connection:
            migrate(connection)


def _checked_revision(warehouse: Warehouse) -> str | None:
    with warehouse.read() as connection:
        revision = stored_revision(connection)
    if is_newer(revision):
        raise UserError("operations.warehouse.newer", revision=revision)
    return revision
