"""Checking the machine and the sources on request."""

from base64 import b64encode
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.web.rendering import CurrentPage

router = APIRouter()


@router.post("/doctor")
def check(
    current: CurrentPage,
    sources: Annotated[bool, Form()] = False,
    send_notice: Annotated[bool, Form()] = False,
) -> Response:
    from ipsomun.operations.doctor.examination import bundle_of, examine

    found = examine(current.workspace, sources=sources, send_notice=send_notice)
    bundle = b64encode(bundle_of(current.workspace, found.probe)).decode()
    return current.show("doctor", found=found, has_tried_sources=sources, bundle=bundle)
