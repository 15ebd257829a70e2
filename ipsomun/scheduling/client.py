"""Starting a DAG and waiting for it, through the REST API of an Airflow that we started."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import httpx

from ipsomun.errors import UserError
from scoring.notes import Note

POLL_SECONDS = 0.5


@dataclass
class AirflowClient:
    url: str
    password: str
    user: str = "admin"
    check_alive: Callable[[], None] = lambda: None

    def __repr__(self) -> str:
        return f"AirflowClient({self.url})"

    @cached_property
    def http(self) -> httpx.Client:
        http = httpx.Client(
            base_url=self.url, timeout=120, trust_env=False, transport=httpx.HTTPTransport(retries=2)
        )
        reply = http.post("/auth/token", json={"username": self.user, "password": self.password})
        http.headers["Authorization"] = f"Bearer {reply.raise_for_status().json()['access_token']}"
        return http

    def get(self, path: str) -> Any:
        return self.http.get(f"/api/v2{path}").raise_for_status().json()

    def wait_until(self, is_done: Callable[[], Any], seconds: float, fault: Note) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.check_alive()
            try:
                if is_done():
                    return
            except (httpx.HTTPError, json.JSONDecodeError):
                pass  # Not listening yet, or the DAG is not parsed yet.
            time.sleep(POLL_SECONDS)
        raise UserError("operations.airflow.too_slow", fault=fault, seconds=seconds)

    def trigger(self, dag_id: str, **params: Any) -> str:
        """Start a run and return its path in the API."""
        self.wait_until(
            lambda: self.get(f"/dags/{dag_id}"), 300, Note("operations.airflow.not_loaded", dag=dag_id)
        )
        reply = self.http.post(f"/api/v2/dags/{dag_id}/dagRuns", json={"logical_date": None, "conf": params})
        return f"/dags/{dag_id}/dagRuns/{reply.raise_for_status().json()['dag_run_id']}"

    def tasks(self, run: str) -> list[dict[str, Any]]:
        return self.get(f"{run}/taskInstances")["task_instances"]

    def wait_for(
        self, run: str, seconds: float = 1800, on_task: Callable[[str, str], None] | None = None
    ) -> str:
        """The run's final state. `on_task` hears each task's name and state as it ends."""
        told: set[str] = set()

        def has_ended() -> bool:
            is_over = self.get(run)["state"] in ("success", "failed")
            for task in self.tasks(run) if on_task else ():
                name = task["task_id"] + (f" [{task['map_index'] + 1}]" if task["map_index"] >= 0 else "")
                if on_task and task["state"] in ("success", "failed") and name not in told:
                    told.add(name)
                    on_task(name, task["state"])
            return is_over

        self.wait_until(has_ended, seconds, Note("operations.airflow.not_finished"))
        return self.get(run)["state"]
