from contextlib import suppress

import psutil
import pytest

from ipsomun.demo.site import practice_site
from ipsomun.operations.nightly import run_nightly
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.workspace import Workspace
from tests.nights import write_nights
from tests.trials.cluster import running_cluster
from tests.trials.outcomes import exported, import_night

pytestmark = pytest.mark.trial


def busy_worker(folder, workers):
    """The name of a worker that has begun to read posts: each keeps its own logs."""
    return next((name for name in workers if any((folder / name).rglob("task_id=read_posts"))), None)


def is_time_to_kill(tasks):
    """A task that is killed between its delivery and its start waits ten minutes for Airflow's time-out."""
    is_reading = any((task["task_id"], task["state"]) == ("read_posts", "running") for task in tasks)
    return is_reading and all(task["state"] != "queued" for task in tasks)


def test_two_workers_give_sqlites_ranking_though_one_is_killed(clean, postgresql, tmp_path, monkeypatch):
    first, second = write_nights(tmp_path, 2, new_posts=100)
    (folder := tmp_path / "cluster").mkdir()
    with practice_site() as site, running_cluster(folder, postgresql, site.environment) as cluster:
        monkeypatch.setenv("IPSOMUN_WAREHOUSE_URL", cluster.warehouse_url)
        workspace, airflow = Workspace.open(), cluster.airflow

        import_night(workspace, first)
        assert airflow.wait_for(airflow.trigger("influencers_nightly", crawl=False)) == "success"
        import_night(clean, first)
        run_nightly(clean, crawl=False)
        assert exported(workspace) == exported(clean)
        assert all(any((folder / name).rglob("dag_id=influencers_nightly")) for name in cluster.workers)

        import_night(workspace, second)
        for logs in list(folder.rglob("task_id=read_posts")):
            logs.rename(logs.with_name("first-night"))
        # No reader of posts can finish while we hold its table, so the kill is sure to come in mid-task.
        with workspace.warehouse.engine.begin() as holder:
            holder.exec_driver_sql(f"LOCK TABLE {analysis_profiles.name} IN SHARE MODE")
            run = airflow.trigger("influencers_nightly", crawl=False)
            airflow.wait_until(lambda: is_time_to_kill(airflow.tasks(run)), 300, "start reading posts")
            victim = cluster.workers[busy_worker(folder, cluster.workers)]
            for process in (victim, *victim.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        assert airflow.wait_for(run) == "success"
        assert max(task["try_number"] for task in airflow.tasks(run)) > 1
        import_night(clean, second)
        run_nightly(clean, crawl=False)
        assert exported(workspace) == exported(clean)

        name = site.products[0].name
        add_product(workspace, name)
        assert airflow.wait_for(airflow.trigger("influencers_nightly")) == "success"
        assert len(exported(workspace, "posts")["posts"]) > len(exported(clean, "posts")["posts"])

    assert (folder / "cleaner/airflow/cleaned").exists()
    for log in folder.rglob("*.log"):
        assert [name for name, secret in cluster.secrets.items() if secret in log.read_text()] == [], log
