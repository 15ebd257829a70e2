"""Erasing a person for good, after showing what will go."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.operations.forget import forget
from ipsomun.operations.people import NotAnId
from ipsomun.web.forms import Posted
from ipsomun.web.rendering import CurrentPage

router = APIRouter()


@router.post("/forget")
def erase(
    current: CurrentPage,
    person: Posted,
    is_reviewer: Annotated[bool, Form()] = False,
    is_sure: Annotated[bool, Form()] = False,
) -> Response:
    try:
        erasure = forget(current.workspace, person, is_reviewer=is_reviewer, dry_run=not is_sure)
    except NotAnId as error:
        return current.show("forget", erasure=None, person=person, blogs=error.note["blogs"])
    return current.show(
        "forget",
        erasure=erasure,
        person=person,
        blogs=erasure.other_blogs,
        is_reviewer=is_reviewer,
        is_done=is_sure,
    )
