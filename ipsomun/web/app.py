"""The workbench: every page, behind one gate."""

import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from ipsomun.errors import EXPLAINED_ERRORS, Doubt
from ipsomun.messages.entries import find_entry
from ipsomun.messages.progress import word_logged_notes
from ipsomun.messages.validation import broken_rule
from ipsomun.web.guards import HEADERS, Gate, require_csrf_token
from ipsomun.web.host import Host
from ipsomun.web.language import wording_for
from ipsomun.web.pages import consumers, products, subjects
from ipsomun.web.pages.campaigns import (
    applicants,
    board,
    briefs,
    guide,
    invitations,
    member,
    past,
    posts,
    report,
    rules,
    sending,
    shortlist,
    summary,
)
from ipsomun.web.pages.collecting import import_log, imports
from ipsomun.web.pages.market import brands, digest, frame, positions, topics, words
from ipsomun.web.pages.operations import doctor, forget, health, runs
from ipsomun.web.pages.ranking import blogger, matrix, product_list
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import Page, error_page, refusal_page
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)


ROUTERS = [
    page.router
    for page in (
        products,
        imports,
        import_log,
        product_list,
        subjects,
        blogger,
        matrix,
        frame,
        topics,
        positions,
        digest,
        brands,
        words,
        briefs,
        applicants,
        invitations,
        shortlist,
        rules,
        board,
        past,
        posts,
        member,
        guide,
        sending,
        report,
        summary,
        consumers,
        health,
        doctor,
        forget,
        runs,
    )
]


def create_app(host: Host, open_workspace: Callable[[], Workspace] = Workspace.open) -> FastAPI:
    word_logged_notes()
    app = FastAPI(openapi_url=None, dependencies=[Depends(require_csrf_token)])
    # Opened by the first page, so that a bad setting is shown there with its remedy.
    app.state.host, app.state.workspace = host, cache(open_workspace)
    app.add_middleware(Gate, host=host)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for router in ROUTERS:
        app.include_router(router)
    for kind in (Refusal, *EXPLAINED_ERRORS, RequestValidationError, HTTPException, sa.exc.OperationalError):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(Doubt, _ask)
    app.add_exception_handler(Exception, _apologise)
    return app


async def _ask(request: Request, error: Exception) -> Response:
    assert isinstance(error, Doubt)
    question, posted = wording_for(request)(error.note), (await request.form()).multi_items()
    return Page(request).render("doubt", 409, question=question, posted=posted)


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return refusal_page(request, error)
    if isinstance(error, RequestValidationError):
        problems = [_field_problem(problem) for problem in error.errors()]
        return refusal_page(request, Refusal(400, "pages.error.bad_field", problems=problems))
    if isinstance(error, HTTPException):
        key = "pages.error.not_found" if error.status_code in (404, 405) else "pages.error.bad_request"
        return refusal_page(request, Refusal(error.status_code, key))
    if isinstance(error, sa.exc.OperationalError):
        log.error(Note("operations.warehouse.silent", cause=str(error.orig)))
        return refusal_page(request, Refusal(503, "pages.error.warehouse"))
    assert isinstance(error, EXPLAINED_ERRORS)
    return error_page(request, 400, wording_for(request)(error.note))


def _field_problem(problem: Any) -> Note | None:
    """Only a field that people fill in has a label. The others are hidden, or part of an address."""
    label = f"pages.field.{problem['loc'][-1]}"
    if not find_entry(label):
        return None
    return Note("pages.error.field_rule", field=Note(label), rule=broken_rule(problem))


def _apologise(request: Request, error: Exception) -> Response:
    """The server logs the traceback. This answer is sent from outside the gate, so it adds the headers."""
    response = refusal_page(request, Refusal(500, "pages.error.unexpected"))
    response.headers.update(HEADERS)
    return response
