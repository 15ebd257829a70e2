import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from ipsomun.cli import main
from ipsomun.workspace import Workspace
from tests.servers import running_postgresql

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="Give every test a PostgreSQL warehouse.")


def pytest_runtest_setup(item):
    if item.get_closest_marker("corpus") and not CORPUS.is_dir():
        pytest.skip("the real corpus is not at ../shared/corpus")


@pytest.fixture(scope="session")
def corpus():
    return CORPUS


@pytest.fixture(scope="session")
def postgresql():
    with running_postgresql() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """A test that asks for this runs once on each database."""
    return request.param


@pytest.fixture(autouse=True)
def home(request, tmp_path, monkeypatch):
    """Every test gets a workspace of its own, and none of the developer's settings."""
    for name in os.environ:
        if name.startswith("IPSOMUN_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("IPSOMUN_HOME", str(tmp_path / "home"))
    chosen = request.getfixturevalue("database") if "database" in request.fixturenames else None
    if chosen == "postgresql" or (chosen is None and request.config.getoption("--postgresql")):
        monkeypatch.setenv("IPSOMUN_WAREHOUSE_URL", request.getfixturevalue("postgresql").new_database())
    return tmp_path / "home"


@pytest.fixture
def workspace(home):
    opened = Workspace.open()
    yield opened
    opened.warehouse.engine.dispose()


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        """The output of `--format jsonl`."""
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def cli():
    """Run `ipsomun ...` in this process."""

    def run(*arguments):
        out, err, code = io.StringIO(), io.StringIO(), 0
        with redirect_stdout(out), redirect_stderr(err):
            try:
                main([str(argument) for argument in arguments])
            except SystemExit as stop:
                code = stop.code or 0
        assert "{'code':" not in out.getvalue() + err.getvalue() + str(code), "a note was printed unworded"
        if isinstance(code, str):
            return Ran(1, out.getvalue(), err.getvalue() + code)
        return Ran(code, out.getvalue(), err.getvalue())

    return run
