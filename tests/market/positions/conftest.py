from tests.collecting.blogs.conftest import rig

__all__ = ["rig"]
