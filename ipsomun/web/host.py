"""What the pages need from the server that they live in: who is asking, and DAG runs."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from starlette.requests import Request

from ipsomun.messages.wording import Message

NIGHTLY = "influencers_nightly"
VETTING = "vet_bloggers"
CHECKING = "check_campaigns"
CONSUMERS = "consumers_refresh"
REVIEWS = "reviews_nightly"
DAGS = (NIGHTLY, VETTING, CHECKING, CONSUMERS, REVIEWS)


@dataclass(frozen=True)
class Visitor:
    name: str
    may_read: bool
    may_change: bool


@dataclass(frozen=True)
class Task:
    name: str
    state: str
    cause: Message | None = None
    """Why it failed, where that is known."""


@dataclass(frozen=True)
class Run:
    dag_id: str
    run_id: str
    state: str
    queued_at: datetime
    ended_at: datetime | None
    params: dict[str, Any]
    is_paused: bool = False
    """Its DAG is paused, so it stays queued."""

    @property
    def is_active(self) -> bool:
        return self.state in ("queued", "running")


class Host(Protocol):
    secret: str
    """Signs the forms' CSRF tokens. Every copy of the server has the same one."""
    root: str
    """The path of Airflow's own pages, ending in a slash."""

    async def identify(self, request: Request) -> Visitor | None:
        """None for someone who is signed out."""

    def start(self, request: Request, dag_id: str, params: dict[str, Any]) -> str:
        """Queue a run for whoever sent the request, and return its id."""

    def runs(self, dag_id: str, run_id: str | None = None) -> list[Run]:
        """The latest runs that had work to do, newest first, or only the named one."""

    def tasks(self, run: Run) -> list[Task]:
        """Earlier steps first."""
