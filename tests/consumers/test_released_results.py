"""Consumer results that revision 0003 stored."""

import lzma

import pytest

from ipsomun.consumers import results
from ipsomun.consumers.changes import needs_refresh
from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.workspace import Workspace
from tests.refusals import assert_korean
from tests.web.hosting import Browser, parsed


@pytest.mark.corpus
def test_they_are_shown_as_stored_until_a_refresh_makes_notes_of_them(corpus, home, monkeypatch):
    monkeypatch.delenv("IPSOMUN_WAREHOUSE_URL", raising=False)
    home.mkdir()
    sample = corpus.parent / "released" / "0003.sqlite.xz"
    (home / "warehouse.sqlite").write_bytes(lzma.decompress(sample.read_bytes()))
    workspace = Workspace.open()
    browser, user = Browser(workspace, language="ko"), results.user_rows(workspace)[0]["user"]

    def reasons():
        browser.get("/consumers/trials")
        return [cell.text() for cell in parsed(browser.get("/consumers/user", name=user)).css("td.prose")]

    stored = reasons()
    assert any(reason.startswith("Wrote of it") for reason in stored) and needs_refresh(workspace)
    refresh_consumers(workspace)
    worded = reasons()
    assert len(worded) == len(stored)
    for reason in worded:
        assert_korean(reason)
    workspace.warehouse.engine.dispose()
