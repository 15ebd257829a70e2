import pytest

from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.applicants import choose
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.store import find_campaign
from ipsomun.warehouse.schema import now


def score(workspace, name, bands=None, **scores):
    """As a vetting would."""
    vettings = {key: {"score": value, "size_band": (bands or {}).get(key)} for key, value in scores.items()}
    found = {
        key: {"state": "accepted", "vetted_at": now(), "vetting": each} for key, each in vettings.items()
    }
    with workspace.warehouse.write() as connection:
        find_campaign(connection, name).note_on_applicants(connection, found)


@pytest.fixture
def file(tmp_path):
    def write(text, name=None):
        path = tmp_path / (name or f"export-{len(list(tmp_path.iterdir()))}.csv")
        path.write_text(text)
        return path

    return write


@pytest.fixture
def hire(workspace, file):
    """A frozen list of alpha and beta, at ₩50,000 each. Gamma applied too."""

    def run(name, starts_on="2025-03-01", **brief):
        brief = {"product": "칼림바", "budget": 10**6, "places": 2, "starts_on": starts_on} | brief
        created = create_campaign(workspace, name, **brief)
        load_applicants(workspace, name, file("블로그,원고료\nalpha,50000\nbeta,50000\ngamma,30000\n"))
        for blog_id, choice in (("alpha", "pin"), ("beta", "pin"), ("gamma", "ban")):
            choose(workspace, name, blog_id, choice)
        freeze(workspace, name)
        return created.campaign.code

    return run
