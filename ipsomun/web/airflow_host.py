"""Airflow as the pages' host. Only the auth managers' common interface is used, so any of them works."""

import json
from typing import Any

import sqlalchemy as sa
from airflow.api.common.trigger_dag import trigger_dag
from airflow.api_fastapi.app import API_ROOT_PATH
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity
from airflow.api_fastapi.core_api.security import bearer_scheme, get_user, requires_access_dag
from airflow.configuration import conf
from airflow.exceptions import DagNotFound
from airflow.models import DagModel, DagRun, TaskInstance
from airflow.models.xcom import XComModel
from airflow.utils.session import create_session
from airflow.utils.types import DagRunTriggeredByType
from fastapi import HTTPException, Request
from starlette.concurrency import run_in_threadpool

from ipsomun.scheduling.policy import CAUSE
from ipsomun.web.host import CONSUMERS, NIGHTLY, Run, Task, Visitor
from ipsomun.web.refusal import Refusal
from scoring.notes import Note

LATEST_RUNS = 10
TASK_KEY = ("dag_id", "run_id", "task_id", "map_index")


class AirflowHost:
    def __init__(self) -> None:
        self.secret: str = conf.get("api", "secret_key")
        self.root: str = API_ROOT_PATH

    async def identify(self, request: Request) -> Visitor | None:
        try:
            user = await get_user(request, None, await bearer_scheme(request))
        except HTTPException:
            return None
        request.state.airflow_user = user
        return await run_in_threadpool(_visitor, request)

    def start(self, request: Request, dag_id: str, params: dict[str, Any]) -> str:
        if not _may_run(request, dag_id):
            raise Refusal(403, "pages.error.read_only")
        try:
            run = trigger_dag(
                dag_id,
                triggered_by=DagRunTriggeredByType.UI,
                triggering_user_name=request.state.airflow_user.get_name(),
                conf=params,
            )
        except DagNotFound:
            raise Refusal(503, "pages.error.dag_missing", dag=Note(f"operations.dag.{dag_id}")) from None
        return str(run.run_id)

    def runs(self, dag_id: str, run_id: str | None = None) -> list[Run]:
        query = (
            sa.select(DagRun.run_id, DagRun.state, DagRun.run_after, DagRun.end_date, DagRun.conf)
            .add_columns(DagModel.is_paused)
            .join(DagModel, DagModel.dag_id == DagRun.dag_id)
            .where(DagRun.dag_id == dag_id, DagRun.run_id == run_id if run_id else _had_work(dag_id))
            .order_by(DagRun.id.desc())
            .limit(LATEST_RUNS)
        )
        with create_session(scoped=False) as session:
            return [
                Run(dag_id, found_id, state, queued_at, ended_at, params or {}, is_paused)
                for found_id, state, queued_at, ended_at, params, is_paused in session.execute(query)
            ]

    def tasks(self, run: Run) -> list[Task]:
        cause = sa.select(XComModel.value).where(
            *(getattr(XComModel, name) == getattr(TaskInstance, name) for name in TASK_KEY),
            XComModel.key == CAUSE,
        )
        query = (
            sa.select(TaskInstance.task_id, TaskInstance.state, cause.scalar_subquery())
            .where(TaskInstance.dag_id == run.dag_id, TaskInstance.run_id == run.run_id)
            # A task's weight counts the tasks that wait for it.
            .order_by(TaskInstance.priority_weight.desc(), TaskInstance.task_id, TaskInstance.map_index)
        )
        with create_session(scoped=False) as session:
            return [
                Task(name, state or "queued", json.loads(note) if note else None)
                for name, state, note in session.execute(query)
            ]


def _had_work(dag_id: str) -> Any:
    """The consumers' DAG looks for changes every five minutes, and mostly finds none."""
    if dag_id != CONSUMERS:
        return sa.true()
    refreshed = sa.exists().where(
        TaskInstance.dag_id == dag_id,
        TaskInstance.run_id == DagRun.run_id,
        TaskInstance.task_id == "refresh",
        TaskInstance.state != "skipped",
    )
    return (DagRun.run_type == "manual") | refreshed


def _visitor(request: Request) -> Visitor:
    """Whoever may see the nightly DAG may read the pages, and whoever may run it may change things."""
    name = request.state.airflow_user.get_name()
    return Visitor(
        name, _passes(requires_access_dag("GET", None, NIGHTLY), request), _may_run(request, NIGHTLY)
    )


def _may_run(request: Request, dag_id: str) -> bool:
    return _passes(requires_access_dag("POST", DagAccessEntity.RUN, dag_id), request)


def _passes(guard: Any, request: Request) -> bool:
    try:
        guard(request, request.state.airflow_user)
    except HTTPException:
        return False
    return True
