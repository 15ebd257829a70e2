"""Erasing a person for good, after showing what will go."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.operations.forget import forget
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
    erasure = forget(current.workspace, person, is_reviewer=is_reviewer, dry_run=not is_sure)
    return current.show("forget", erasure=erasure, person=person, is_reviewer=is_reviewer, is_done=is_sure)
