"""A campaign's filters, quotas and cool-off, and copying it."""

from contextlib import nullcontext
from typing import Annotated

from fastapi import APIRouter, File, Form, UploadFile
from starlette.responses import Response

from ipsomun.campaigns.briefs import copy_campaign, edit_campaign, get_campaign
from ipsomun.campaigns.choosing.rules import add_rule, remove_rule, rule_rows
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Message
from ipsomun.web.forms import Posted, Text
from ipsomun.web.pages.campaigns.frame import changed, show_campaign, shown_in
from ipsomun.web.previews import PostedForm
from ipsomun.web.rendering import CurrentPage, Page
from ipsomun.web.uploads import saved
from scoring.campaigns.rules import KINDS, Kind
from scoring.influencers.settings import SIZE_BANDS

router = APIRouter(prefix="/campaign")


@router.get("/rules")
def rules(current: CurrentPage, name: Text) -> Response:
    return _show(current, name)


@router.post("/rules/add")
def add(
    current: CurrentPage,
    name: Posted,
    kind: Annotated[Kind, Form()],
    values: Annotated[list[Text], Form(default_factory=list)],
    sheet: Annotated[list[UploadFile], File(default_factory=list, max_length=1)],
    column: Posted = "",
    count: Posted = "",
) -> Response:
    wanted = ", ".join(values)
    try:
        with saved(sheet) if any(each.filename for each in sheet) else nullcontext([None]) as [path]:
            add_rule(current.workspace, name, kind, wanted, column, count, path)
    except EXPLAINED_ERRORS as error:
        return _show(
            current, name, error.note, {"kind": kind, "values": wanted, "column": column, "count": count}
        )
    return current.go("/campaign/rules", name=name, done="saved")


@router.post("/rules/remove")
def remove(current: CurrentPage, name: Posted, rule: Posted) -> Response:
    remove_rule(current.workspace, name, rule)
    return current.go("/campaign/rules", name=name, done="saved")


@router.post("/rules/cool-off")
def cool_off(current: CurrentPage, name: Posted, form: PostedForm, days: Posted = "") -> Response:
    try:
        edit_campaign(
            current.workspace, name, cool_off_days=changed({"days": days}, shown_in(form)).get("days")
        )
    except EXPLAINED_ERRORS as error:
        return _show(current, name, error.note, {"days": days})
    return current.go("/campaign/rules", name=name, done="saved")


@router.post("/copy")
def copy(current: CurrentPage, name: Posted, new_name: Posted = "") -> Response:
    return current.go("/campaign", name=copy_campaign(current.workspace, name, new_name).name, done="copied")


def _show(
    current: Page, name: str, problem: Message | None = None, typed: dict[str, str] | None = None
) -> Response:
    return show_campaign(
        current,
        "rules",
        name,
        400 if problem else 200,
        rules=rule_rows(current.workspace, name),
        kinds=KINDS,
        size_bands=SIZE_BANDS,
        typed=typed or {},
        first_shown={"days": get_campaign(current.workspace, name).brief.cool_off_days},
        problem=current.wording(problem),
    )
