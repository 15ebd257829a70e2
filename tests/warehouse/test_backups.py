from pathlib import Path

import pytest

from ipsomun.workspace import Workspace
from tests.warehouse.samples import contents, fill


def test_a_backup_restores_every_row_and_keeps_what_it_replaced(database, workspace, cli):
    fill(workspace, "kim")
    saved = contents(workspace)
    assert Path(cli("backup").out.strip()).stat().st_mode & 0o077 == 0
    fill(workspace, "lee")
    later = contents(workspace)

    assert cli("restore").code == 0
    assert contents(workspace) == saved
    [replaced] = (workspace.home / "backups").glob("before-restore-*")
    assert cli("restore", replaced).code == 0
    assert contents(workspace) == later


def test_a_sqlite_workspace_moves_to_postgresql(workspace, cli, postgresql, monkeypatch):
    fill(workspace, "kim", "lee")
    exported = cli("export", "posts").out
    monkeypatch.setenv("IPSOMUN_WAREHOUSE_URL", postgresql.new_database())
    assert cli("restore", workspace.home / "warehouse.sqlite").code == 0
    moved = Workspace.open()
    assert not moved.warehouse.is_sqlite
    assert contents(moved) == contents(workspace)
    assert cli("export", "posts").out == exported


@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"not a backup" * 50, lambda whole: whole[:20_000]]
)
def test_a_damaged_backup_is_refused_and_changes_nothing(workspace, cli, spoil):
    fill(workspace, "kim")
    backup = Path(cli("backup").out.strip())
    backup.write_bytes(spoil(backup.read_bytes()))
    before = contents(workspace)
    ran = cli("restore", backup)
    assert ran.code == 1
    assert "not a backup" in ran.err
    assert contents(workspace) == before


def test_only_the_newest_automatic_backups_stay_and_a_named_file_is_never_overwritten(
    workspace, home, cli, monkeypatch
):
    monkeypatch.setenv("IPSOMUN_RETENTION__BACKUPS", "2")
    made = [Path(cli("backup").out.strip()) for _ in range(4)]
    assert sorted((home / "backups").iterdir()) == made[2:]
    assert "already exists" in cli("backup", made[-1]).err
