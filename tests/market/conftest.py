from tests.collecting.blogs.conftest import rig
from tests.operations.test_notices import webhook

__all__ = ["rig", "webhook"]
