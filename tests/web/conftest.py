import shutil

import pytest

from ipsomun.settings import Settings
from ipsomun.workspace import Workspace
from tests.web import sample


@pytest.fixture(scope="session")
def sample_home(tmp_path_factory):
    workspace = Workspace.open(tmp_path_factory.mktemp("sample"), Settings(warehouse_url=None))
    sample.fill(workspace)
    workspace.warehouse.engine.dispose()
    return workspace.home


@pytest.fixture
def ranked(request, home):
    """A workspace of this test's own that holds the sample."""
    if request.config.getoption("--postgresql"):
        sample.fill(workspace := request.getfixturevalue("workspace"))
        return workspace
    shutil.copytree(request.getfixturevalue("sample_home"), home)
    return request.getfixturevalue("workspace")
