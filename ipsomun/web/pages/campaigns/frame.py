"""What the pages of one campaign share."""

from typing import Any

from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.web.host import Run
from ipsomun.web.rendering import Page


def show_campaign(
    current: Page, template: str, name: str | None, /, status: int = 200, **values: Any
) -> Response:
    campaign = get_campaign(current.workspace, name) if name else None
    return current.show(f"campaigns/{template}", status, campaign=campaign, **values)


def latest_run(current: Page, dag_id: str, name: str) -> Run | None:
    return next((run for run in current.host.runs(dag_id) if run.params.get("campaign") == name), None)
