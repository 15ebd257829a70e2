import pytest

from ipsomun.workspace import Workspace


@pytest.fixture
def clean(tmp_path, workspace):
    """A second workspace, always on SQLite, that no fault touches."""
    return Workspace.open(tmp_path / "clean", workspace.settings.model_copy(update={"warehouse_url": None}))
