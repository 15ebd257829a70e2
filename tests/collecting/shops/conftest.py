import pytest

from ipsomun.demo.site import practice_site
from tests.collecting.shops.shopping import Shopping


@pytest.fixture
def shopping(monkeypatch):
    with practice_site(bloggers=1) as site:
        yield Shopping(site, monkeypatch)
