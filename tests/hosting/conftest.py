import os
from contextlib import ExitStack

import pytest

from tests.hosting.company import Company


@pytest.fixture
def company(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ExitStack() as stack:
        yield Company(tmp_path, stack)
