import pytest

from tests.ranking.world import publish
from tests.subjects.village import village


@pytest.fixture
def indexed(workspace):
    publish(workspace, village())
    return workspace
