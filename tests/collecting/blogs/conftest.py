from contextlib import ExitStack

import pytest

from ipsomun.demo.site import practice_site
from tests.collecting.blogs.rig import Rig


@pytest.fixture
def rig(monkeypatch):
    """`rig(**site_options)` starts a small practice site, and points this test's workspace at it."""
    with ExitStack() as stack:

        def start(bloggers=5, **options):
            site = stack.enter_context(practice_site(bloggers=bloggers, **options))
            for name, value in site.environment.items():
                monkeypatch.setenv(name, value)
            started = Rig(site)
            stack.callback(started.workspace.warehouse.engine.dispose)
            return started

        yield start
