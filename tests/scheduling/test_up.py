"""Airflow for one workspace, with a real scheduler."""

import socket
import sqlite3
from contextlib import closing
from urllib.parse import unquote

import httpx
import psutil

from ipsomun.scheduling.environment import airflow_environment
from ipsomun.scheduling.history import drop_old_history
from ipsomun.scheduling.server import free_port, running_airflow
from ipsomun.workspace import Workspace
from tests.nights import write_nights
from tests.refusals import english
from tests.web.hosting import parsed


def page(airflow, path, **query):
    sign_in = {"username": airflow.user, "password": airflow.password}
    with httpx.Client(base_url=airflow.url, trust_env=False, timeout=120) as http:
        headers = {"Authorization": f"Bearer {http.post('/auth/token', json=sign_in).json()['access_token']}"}
        return parsed(http.get(f"/ipsomun{path}", params=query, headers=headers).raise_for_status())


def run_id(run):
    return run.rpartition("/")[2]


def as_if_scheduled(airflow, home, dag_id):
    """A run that the scheduler takes for one of its own, whatever the hour."""
    with closing(sqlite3.connect(home / "airflow/airflow.db", 120, isolation_level=None)) as history:
        airflow.wait_until(lambda: airflow.get(f"/dags/{dag_id}"), 300, "load")
        history.execute("UPDATE dag SET is_paused = 1 WHERE dag_id = ?", [dag_id])
        run = airflow.trigger(dag_id)
        history.execute("UPDATE dag_run SET run_type = 'scheduled' WHERE run_id = ?", [run_id(run)])
        history.execute("UPDATE dag SET is_paused = 0 WHERE dag_id = ?", [dag_id])
    return run


def an_empty_workspace_is_welcomed_and_idle_checks_are_not_listed(airflow, home):
    night, idle = (
        as_if_scheduled(airflow, home, dag) for dag in ("influencers_nightly", "consumers_refresh")
    )
    by_hand = airflow.trigger("consumers_refresh")
    assert [airflow.wait_for(run) for run in (night, idle, by_hand)] == ["success"] * 3
    [log] = home.rglob(f"run_id={run_id(night)}/task_id=plan_analysis/*.log")
    assert english("operations.night.welcome") in log.read_text()
    listed = unquote(page(airflow, "/health").html)
    assert [run_id(run) in listed for run in (night, idle, by_hand)] == [True, False, True]


def test_the_dag_gives_the_commands_rows_on_loopback_and_leaves_nothing_running(
    home, cli, tmp_path, monkeypatch
):
    [(posts, comments)] = write_nights(tmp_path, 1)
    workspace, port, before = Workspace.open(), free_port(), set(psutil.Process().children(recursive=True))
    with running_airflow(workspace, port) as airflow:
        assert not airflow.get("/dags/influencers_nightly")["is_paused"]
        assert "already running" in cli("up", "--port", free_port()).err
        an_empty_workspace_is_welcomed_and_idle_checks_are_not_listed(airflow, home)

        empty = airflow.trigger("influencers_nightly", crawl=False)
        assert airflow.wait_for(empty) == "failed"
        assert [task["try_number"] for task in airflow.tasks(empty) if task["state"] == "failed"] == [1]
        [log] = home.rglob(f"run_id={run_id(empty)}/task_id=plan_analysis/*.log")
        shown = [line for line in log.read_text().splitlines() if "::endgroup::" not in line]
        assert "There is no post to rank" in shown[-1]

        assert cli("import", "posts", posts).code == cli("import", "comments", comments).code == 0
        assert airflow.wait_for(airflow.trigger("influencers_nightly", products=[""])) == "success"

        mistyped = airflow.trigger("influencers_nightly", products=["오르곤"])
        assert airflow.wait_for(mistyped) == "failed"
        run_page = page(airflow, "/run", dag="influencers_nightly", id=run_id(mistyped))
        assert "오르골" in run_page.css_first(".cause").text()
        assert run_page.css("#result")
        started = set(psutil.Process().children(recursive=True)) - before
        pids = {process.pid for process in started}
        listening = {
            tuple(c.laddr) for c in psutil.net_connections() if c.pid in pids and c.status == "LISTEN"
        }
        assert listening == {("127.0.0.1", port)}
    assert [p for p in started if p.is_running() and p.status() != psutil.STATUS_ZOMBIE] == []
    assert not any(airflow.password in log.read_text() for log in home.rglob("*.log"))
    by_dag = cli("export", "rankings", "--format", "jsonl").rows

    with closing(sqlite3.connect(home / "airflow/airflow.db", isolation_level=None)) as history:
        # Soon after the nightly hour, Airflow also starts the run that it missed. That one is not ours.
        history.execute(
            "UPDATE dag_run SET start_date = '2020-01-01 00:00:00.000000' "
            "WHERE state = 'failed' AND run_type = 'manual'"
        )
        drop_old_history(workspace.settings, airflow_environment(workspace, port))
        states = history.execute("SELECT state FROM dag_run WHERE run_type = 'manual'").fetchall()
    assert states == [("success",)] * 2

    monkeypatch.setenv("IPSOMUN_HOME", str(tmp_path / "other"))
    assert cli("import", "posts", posts).code == cli("import", "comments", comments).code == 0
    assert cli("run", "--no-crawl").code == 0
    assert len(by_dag) > 30
    assert cli("export", "rankings", "--format", "jsonl").rows == by_dag


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli("up", "--port", taken.getsockname()[1]).err


def test_the_demo_refuses_a_folder_that_holds_anything_else(workspace, cli):
    assert "something other than the demo" in cli("demo", "--home", workspace.home).err
    assert not workspace.is_made_up
