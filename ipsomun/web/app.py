"""The workbench: every page, behind one gate."""

import importlib
import logging
import pkgutil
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

from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.web import pages
from ipsomun.web.guards import HEADERS, Gate, require_csrf_token
from ipsomun.web.host import Host
from ipsomun.web.language import wording_for
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import error_page, refusal_page
from ipsomun.workspace import Workspace

log = logging.getLogger(__name__)


def routers() -> list[Any]:
    names = sorted(module.name for module in pkgutil.iter_modules(pages.__path__))
    return [importlib.import_module(f"{pages.__name__}.{name}").router for name in names]


def create_app(host: Host, open_workspace: Callable[[], Workspace] = Workspace.open) -> FastAPI:
    app = FastAPI(openapi_url=None, dependencies=[Depends(require_csrf_token)])
    # Opened by the first page, so that a bad setting is shown there with its remedy.
    app.state.host, app.state.workspace = host, cache(open_workspace)
    app.add_middleware(Gate, host=host)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for router in routers():
        app.include_router(router)
    for kind in (Refusal, *EXPLAINED_ERRORS, RequestValidationError, HTTPException, sa.exc.OperationalError):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(Exception, _apologise)
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return refusal_page(request, error)
    if isinstance(error, RequestValidationError):
        fields = ", ".join(dict.fromkeys(str(problem["loc"][1]) for problem in error.errors()))
        return refusal_page(request, Refusal(400, "error.bad_field", fields=fields))
    if isinstance(error, HTTPException):
        key = "error.not_found" if error.status_code in (404, 405) else "error.bad_request"
        return refusal_page(request, Refusal(error.status_code, key))
    if isinstance(error, sa.exc.OperationalError):
        log.error("The warehouse did not answer: %s", error.orig)
        return refusal_page(request, Refusal(503, "error.warehouse"))
    return error_page(request, 400, wording_for(request).relay(str(error)))


def _apologise(request: Request, error: Exception) -> Response:
    """The server logs the traceback. This answer is sent from outside the gate, so it adds the headers."""
    response = refusal_page(request, Refusal(500, "error.unexpected"))
    response.headers.update(HEADERS)
    return response
