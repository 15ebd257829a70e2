"""What the pages of one campaign share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.errors import UserError
from ipsomun.web.host import Run
from ipsomun.web.rendering import Page


def show_campaign(
    current: Page, template: str, name: str | None, /, status: int = 200, **values: Any
) -> Response:
    campaign = get_campaign(current.workspace, name) if name else None
    return current.show(f"campaigns/{template}", status, campaign=campaign, **values)


def latest_run(current: Page, dag_id: str, name: str) -> Run | None:
    return next((run for run in current.host.runs(dag_id) if run.params.get("campaign") == name), None)


@contextmanager
def second_click(code: str) -> Iterator[None]:
    """The refusal with this code means that the first click has done what was asked."""
    try:
        yield
    except UserError as error:
        if error.note["code"] != code:
            raise
