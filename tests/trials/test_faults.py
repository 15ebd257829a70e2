"""Through any fault, readers see one whole ranking, nothing is lost or doubled, and the next run is right."""

import itertools
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
import sqlalchemy as sa

from ipsomun.analysis.corrections import correct_post, rule_on_blogger
from ipsomun.operations.nightly import run_nightly
from ipsomun.scheduling.server import running_airflow
from ipsomun.workspace import Workspace
from tests.nights import write_nights
from tests.trials.outcomes import exported, import_night
from tests.trials.steps import STEPS, counting_points

pytestmark = pytest.mark.trial

IPSOMUN = [sys.executable, "-m", "ipsomun"]
NIGHTS_OF_KILLS = 4


def ranking(workspace):
    return exported(workspace, "rankings")["rankings"]


def start(files, *workspaces):
    for workspace in workspaces:
        import_night(workspace, files)
        first, *_ = exported(workspace, "posts")["posts"]
        correct_post(workspace, first["blog_id"], first["log_no"], "affiliate")
        run_nightly(workspace, crawl=False)


def assert_next_run_matches(workspace, clean, nights):
    for each in (workspace, clean):
        for files in nights:
            import_night(each, files)
        run_nightly(each, crawl=False)
    assert exported(workspace) == exported(clean)


@contextmanager
def reading(workspace):
    """A reader that looks all the time: every ranking that it gets must be of one run, and have no gap."""
    stop = threading.Event()

    def read():
        while not stop.wait(0.05):
            with suppress(sa.exc.OperationalError):  # No answer while PostgreSQL is down is not a wrong one.
                rows = ranking(workspace)
                assert len({row["run_id"] for row in rows}) == 1
                assert len({row["product"] for row in rows}) == 3
                for _, listed in itertools.groupby(rows, lambda row: row["product"]):
                    ranks = [row["rank"] for row in listed]
                    assert ranks == list(range(1, len(ranks) + 1))

    with ThreadPoolExecutor(1) as pool:
        reader = pool.submit(read)
        try:
            yield
        finally:
            stop.set()
        reader.result()


def test_each_step_killed_at_random_points(database, workspace, tmp_path, request):
    """28 kills on each database. The twin shows how many points a step has, and what it should leave."""
    settings = workspace.settings
    if database == "postgresql":
        address = type(settings.warehouse_url)(request.getfixturevalue("postgresql").new_database())
        settings = settings.model_copy(update={"warehouse_url": address})
    twin = Workspace.open(tmp_path / "twin", settings)
    first, *later = write_nights(tmp_path, NIGHTS_OF_KILLS + 1)
    start(first, workspace, twin)
    chance = random.Random(database)
    with reading(workspace):
        for files, (name, step) in itertools.product(later, STEPS.items()):
            before = ranking(twin)
            with counting_points(twin) as points:
                step(twin, files)
            point = chance.randint(1, len(points))
            killed = subprocess.run([sys.executable, "-m", "tests.trials.steps", name, str(point), *files])
            assert killed.returncode == -signal.SIGKILL, (name, point)
            assert ranking(workspace) in (before, ranking(twin)), (name, point)
            step(workspace, files)
            assert exported(workspace) == exported(twin), (name, point)


def test_a_full_disk(tmp_path, clean, monkeypatch):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", disk], capture_output=True
    ).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    try:
        monkeypatch.setenv("IPSOMUN_HOME", str(disk / "home"))
        workspace = Workspace.open()
        first, second = write_nights(tmp_path, 2, new_posts=300)
        start(first, workspace, clean)
        before = ranking(workspace)
        for command in (["import", "posts", second[0]], ["run", "--no-crawl"], ["backup"]):
            workspace.warehouse.engine.dispose()
            free = os.statvfs(disk)
            (disk / "ballast").write_bytes(bytes(free.f_bavail * free.f_frsize - 100_000))
            ran = subprocess.run([*IPSOMUN, *command], capture_output=True, text=True)
            assert ran.returncode == 1
            assert "disk is full" in ran.stderr.splitlines()[-1]
            assert "Traceback" not in ran.stderr
            assert ranking(workspace) == before
            (disk / "ballast").unlink()
            import_night(workspace, second)
        assert list((workspace.home / "backups").iterdir()) == []
        assert_next_run_matches(workspace, clean, [second])
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("database", ["postgresql"])
def test_postgresql_crashes_during_runs(database, workspace, clean, postgresql, tmp_path):
    first, *later = write_nights(tmp_path, 4, new_posts=150)
    start(first, workspace, clean)
    chance, failures = random.Random(0), 0
    with reading(workspace):
        for files in later:
            import_night(workspace, files)
            with subprocess.Popen([*IPSOMUN, "run", "--no-crawl"], stderr=subprocess.PIPE, text=True) as run:
                run.stderr.readline()
                time.sleep(chance.random() / 5)
                # Held still, so that a quick machine cannot finish the run while the server goes down.
                run.send_signal(signal.SIGSTOP)
                postgresql.control("stop", "immediate")
                run.send_signal(signal.SIGCONT)
                said = run.stderr.read()
            postgresql.control("start")
            failures += run.returncode != 0
            assert run.returncode == 0 or "The warehouse could not be used" in said.splitlines()[-1]
    assert failures > 0
    assert_next_run_matches(workspace, clean, later)


def test_a_manual_run_an_import_and_edits_overlap_the_nightly_dag(database, workspace, clean, tmp_path):
    first, second, third = write_nights(tmp_path, 3, new_posts=300)
    start(first, workspace, clean)
    import_night(workspace, second)
    posts = exported(clean, "posts")["posts"][1:41]

    def edit(target, pause):
        for post in posts:
            correct_post(target, post["blog_id"], post["log_no"], "self_paid")
            time.sleep(pause)
        rule_on_blogger(target, posts[0]["blog_id"], False, "banned")

    with running_airflow(workspace) as airflow, reading(workspace):
        run = airflow.trigger("influencers_nightly", crawl=False)
        airflow.wait_until(
            lambda: any(task["state"] == "running" for task in airflow.tasks(run)), 300, "start"
        )
        commands = (["run", "--no-crawl"], ["import", "posts", third[0]], ["import", "comments", third[1]])
        others = [subprocess.Popen([*IPSOMUN, *command]) for command in commands]
        edit(workspace, 0.5)
        assert [other.wait() for other in others] == [0, 0, 0]
        assert airflow.wait_for(run) == "success"
        tried_otherwise = {
            (task["task_id"], task["state"]) for task in airflow.tasks(run) if task["try_number"] != 1
        }
        assert tried_otherwise == {("crawl_ended", "skipped")}
    edit(clean, 0)
    assert_next_run_matches(workspace, clean, [second, third])
