"""What the pages of one campaign share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.errors import UserError
from ipsomun.web.host import Run
from ipsomun.web.rendering import Page
from scoring.text.normalise import storable

SHOWN = "shown:"


def show_campaign(
    current: Page, template: str, name: str | None, /, status: int = 200, **values: Any
) -> Response:
    campaign = get_campaign(current.workspace, name) if name else None
    return current.show(f"campaigns/{template}", status, campaign=campaign, **values)


def shown_in(form: Mapping[str, object]) -> dict[str, str]:
    """What each box held when its page was drawn."""
    return {key.removeprefix(SHOWN): storable(str(form[key])) for key in form if key.startswith(SHOWN)}


def changed(typed: Mapping[str, str], shown: Mapping[str, str]) -> dict[str, str]:
    """Only these are saved, so that a stale tab does not put back what it shows."""
    return {
        name: text
        for name, text in typed.items()
        if name not in shown or text.strip().splitlines() != shown[name].strip().splitlines()
    }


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
