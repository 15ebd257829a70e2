"""What every step works on: a folder, its settings and its warehouse."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ipsomun.errors import UserError
from ipsomun.home import home_folder
from ipsomun.messages.system_faults import system_fault
from ipsomun.settings import Settings, load_settings
from ipsomun.warehouse.database import Rehearsal, Warehouse
from ipsomun.warehouse.upgrades import ensure_current

SQLITE_FILE = "warehouse.sqlite"
MADE_UP_FILE = "MADE_UP"


@dataclass(frozen=True)
class Workspace:
    home: Path
    settings: Settings
    warehouse: Warehouse

    @classmethod
    def open(
        cls, home: Path | None = None, settings: Settings | None = None, *, must_exist: bool = False
    ) -> Self:
        """Open `home`, by default `IPSOMUN_HOME`, making it and upgrading its warehouse as needed."""
        home = home.resolve() if home else home_folder()
        settings = settings or load_settings(home)
        url = settings.warehouse_url
        warehouse = Warehouse(url.get_secret_value() if url else home / SQLITE_FILE)
        file = Path(warehouse.engine.url.database or "") if warehouse.is_sqlite else None
        if must_exist and file and not file.is_file():
            raise UserError("operations.no_warehouse", path=str(file))
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if file:
                _keep_private(file)
        except OSError as error:
            raise UserError("operations.no_home", path=str(home), cause=system_fault(error)) from None
        ensure_current(warehouse, home / "backups")
        return cls(home, settings, warehouse)

    @property
    def is_made_up(self) -> bool:
        """The demo's workspace, which must say so wherever its data is shown."""
        return (self.home / MADE_UP_FILE).exists()

    @contextmanager
    def rehearsed(self) -> Iterator[Self]:
        """A workspace on which any step runs for real, and stores nothing. Other writers wait meanwhile."""
        with self.warehouse.write() as connection, connection.begin_nested() as changes:
            yield replace(self, warehouse=Rehearsal(self.warehouse, connection))
            changes.rollback()

    def folder(self, name: str) -> Path:
        """A folder of this machine's workspace. Workers share none: what they need goes in the warehouse."""
        path = self.home / name
        path.mkdir(mode=0o700, exist_ok=True)
        return path


def _keep_private(file: Path) -> None:
    """The folder may be one that others can read. SQLite gives its journals the file's mode."""
    if not file.exists():
        file.touch(0o600)
    elif (found := file.stat()).st_mode & stat.S_IROTH and found.st_uid == os.geteuid():
        file.chmod(0o600)
