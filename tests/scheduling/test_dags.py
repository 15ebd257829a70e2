"""Rules that hold for every DAG. Airflow gets a process of its own, since importing it cannot be undone."""

import json
import subprocess
import sys

import pytest

from ipsomun.scheduling.environment import airflow_environment
from ipsomun.workspace import Workspace

DESCRIBE = """
import json, os, sys
from airflow.dag_processing.dagbag import DagBag
from airflow.plugins_manager import get_plugin_info

bag = DagBag(os.environ["AIRFLOW__CORE__DAGS_FOLDER"])
found = {"errors": bag.import_errors, "plugins": [plugin["name"] for plugin in get_plugin_info()]}
found["modules"] = list(sys.modules)
found["dags"] = {
    name: {
        "doc": dag.doc_md,
        "active_runs": dag.max_active_runs,
        "paused": dag.is_paused_upon_creation,
        "cron": [getattr(dag.timetable, part, None) for part in ("expression", "timezone")],
        "params": list(dag.params),
        "mapped": [task.task_id for task in dag.tasks if task.is_mapped],
        "untimed": [task.task_id for task in dag.tasks if not task.execution_timeout],
        "silent": [task.task_id for task in dag.tasks if not task.on_failure_callback],
        "retries": [task.retries for task in dag.tasks],
    }
    for name, dag in bag.dags.items()
}
from airflow.providers.celery.executors.celery_executor import CeleryExecutor
found["executor"] = CeleryExecutor.__name__
with open(sys.argv[1], "w") as report:
    json.dump(found, report, default=str)
"""


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    home = tmp_path_factory.mktemp("dags")
    environment = airflow_environment(Workspace.open(home), 8080)
    subprocess.run([sys.executable, "-c", DESCRIBE, home / "report.json"], env=environment, check=True)
    return json.loads((home / "report.json").read_text())


def test_every_dag_and_the_plugin_load_without_a_heavy_library(loaded):
    assert loaded["errors"] == {}
    assert set(loaded["dags"]) == {
        *("influencers_nightly", "reviews_nightly", "consumers_refresh", "vet_bloggers"),
        *("check_campaigns", "train_models", "watch_health", "weekly_digest"),
    }
    assert "ipsomun" in loaded["plugins"]
    assert not {"pandas", "tensorflow", "keras", "scrapy", "sklearn"} & set(loaded["modules"])


def test_every_dag_has_a_runbook_time_outs_and_a_notice_on_failure(loaded):
    for name, dag in loaded["dags"].items():
        assert len(dag["doc"]) > 200, name
        assert (dag["untimed"], dag["silent"], dag["paused"]) == ([], [], False), name


def test_the_nightly_dag(loaded):
    dag = loaded["dags"]["influencers_nightly"]
    assert dag["cron"] == ["0 2 * * *", "Asia/Seoul"]
    assert (dag["params"], dag["active_runs"]) == (["products", "crawl", "method"], 1)
    assert "read_posts" in dag["mapped"]
    assert min(dag["retries"]) > 0


def test_the_celery_executor_imports(loaded):
    assert loaded["executor"] == "CeleryExecutor"
