"""What every request must pass. Airflow guards no plugin route itself.

The gate is middleware, so that it covers every path, and refuses a request before its body is read.
"""

from urllib.parse import urlencode

from fastapi import Request
from itsdangerous import BadData, URLSafeTimedSerializer
from starlette.datastructures import MutableHeaders
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ipsomun.web.host import Host
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import refusal_page
from ipsomun.web.uploads import LARGEST_UPLOAD_MB

READING_METHODS = ("GET", "HEAD")
TOKEN_SECONDS = 7 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; frame-src 'self'; "
        "connect-src 'self'; form-action 'self'; frame-ancestors 'self'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Back would otherwise show a kept page after signing out.
    "Cache-Control": "no-store",
}


class Gate:
    def __init__(self, app: ASGIApp, host: Host) -> None:
        self.app, self.host = app, host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "etag" in headers:  # A static file, which holds no data.
                    headers["Cache-Control"] = "private, no-cache"
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = await self._turn_away(Request(scope)) or self.app
        await answer(scope, receive, send_with_headers)

    async def _turn_away(self, request: Request) -> Response | None:
        is_change = request.method not in READING_METHODS
        visitor = await self.host.identify(request)
        if visitor is None:
            if is_change or "text/html" not in request.headers.get("accept", ""):
                return refusal_page(request, Refusal(401, "pages.error.signed_out"))
            wanted = request.url.path + (f"?{request.url.query}" if request.url.query else "")
            return RedirectResponse(f"{self.host.root}auth/login?{urlencode({'next': wanted})}", 303)
        if not visitor.may_read:
            return refusal_page(request, Refusal(403, "pages.error.no_access"))
        request.state.visitor = visitor
        request.state.csrf_token = _signer(self.host).dumps(visitor.name)
        refusal = _refuse_change(request) if is_change else None
        return refusal_page(request, refusal) if refusal else None


def _refuse_change(request: Request) -> Refusal | None:
    if not request.state.visitor.may_change:
        return Refusal(403, "pages.error.read_only")
    # The server reads no more than the stated length. Without one, there would be no bound.
    if "transfer-encoding" in request.headers:
        return Refusal(411, "pages.error.no_length")
    if int(request.headers.get("content-length", 0)) > LARGEST_UPLOAD_MB * 2**20:
        return Refusal(413, "pages.error.too_large", megabytes=LARGEST_UPLOAD_MB)
    return None


async def require_csrf_token(request: Request) -> None:
    """A change must carry the token that one of our pages gave this same user."""
    if request.method in READING_METHODS:
        return
    token = str((await request.form()).get("csrf_token", ""))
    try:
        owner = _signer(request.app.state.host).loads(token, max_age=TOKEN_SECONDS)
    except BadData:
        owner = None
    if owner != request.state.visitor.name:
        raise Refusal(403, "pages.error.stale_form")


def _signer(host: Host) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(host.secret, salt="ipsomun forms")
