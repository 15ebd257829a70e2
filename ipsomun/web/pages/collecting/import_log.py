"""The list of imports, and taking one back."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.collecting.import_log import State, find_import, list_imports
from ipsomun.collecting.undo import is_read_by_consumers, undo_import
from ipsomun.web.listing import page_of
from ipsomun.web.rendering import CurrentPage

router = APIRouter()


@router.get("/imports")
def history(current: CurrentPage, page: int = 1) -> Response:
    return current.show("imports/list", entries=page_of(list_imports(current.workspace), page))


@router.get("/imports/undo")
def ask(current: CurrentPage, id: int) -> Response:
    with current.workspace.warehouse.read() as connection:
        entry = find_import(connection, id)
    return current.show("imports/undo", entry=entry, is_of_consumers=is_read_by_consumers(entry))


@router.post("/imports/undo")
def undo(current: CurrentPage, id: Annotated[int, Form()]) -> Response:
    with current.workspace.warehouse.read() as connection:
        is_second_click = find_import(connection, id)["state"] == State.UNDONE
    if not is_second_click:
        undo_import(current.workspace, id, current.user)
    return current.go("/imports/undo", id=id)
