"""A small loopback server that answers for many hosts, logs every request, and misbehaves when told to."""

import json
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

NOTICE = "연습용으로 지어낸 자료입니다. Made-up data from the Ipsomun practice site."
LARGEST_BODY = 1_000_000


@dataclass
class Request:
    method: str
    host: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    """Names are in lower case."""
    body: bytes
    url: str
    """Host, path and query, without a scheme."""
    at: float = field(default_factory=time.monotonic)


@dataclass
class Response:
    body: str | bytes = ""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)


def json_response(value: Any, status: int = 200) -> Response:
    return Response(json.dumps(value, ensure_ascii=False), status, "application/json; charset=utf-8")


@dataclass
class Fault:
    """Requests whose `url` matches `pattern` misbehave, `times` times, once `after` of them have passed."""

    pattern: str
    response: Response | None = None
    rewrite: Callable[[str], str] | None = None
    """Changes the text of the usual answer."""
    delay_seconds: float = 0
    after: int = 0
    times: int | None = None
    matched: int = 0

    def strikes(self, request: Request) -> bool:
        if not re.search(self.pattern, request.url):
            return False
        self.matched += 1
        return self.matched > self.after and (self.times is None or self.matched <= self.after + self.times)


Route = tuple[str, str, Callable[..., Response]]
"""Patterns for the host and the path, and what answers, given the request and the path's groups."""


class Server:
    def __init__(self) -> None:
        self.url = ""
        self.routes: list[Route] = []
        self.robots: dict[str, str | int] = {}
        """By host: the text of its robots.txt, or a status. A host that is not named answers 404."""
        self.faults: list[Fault] = []
        self.requests: list[Request] = []
        self.lock = threading.RLock()
        self._closing = threading.Event()

    def add_fault(self, pattern: str, response: Response | None = None, **options: Any) -> Fault:
        self.faults.append(fault := Fault(pattern, response, **options))
        return fault

    def requests_to(self, pattern: str) -> list[Request]:
        return [request for request in self.requests if re.search(pattern, request.url)]

    def answer(self, request: Request) -> Response:
        with self.lock:
            self.requests.append(request)
            fault = next((fault for fault in self.faults if fault.strikes(request)), Fault(""))
            response = fault.response or self._usual_answer(request)
        if fault.rewrite and isinstance(response.body, str):
            response.body = fault.rewrite(response.body)
        if fault.delay_seconds:
            self._closing.wait(fault.delay_seconds)
        return response

    def _usual_answer(self, request: Request) -> Response:
        if request.path == "/robots.txt":
            rules = self.robots.get(request.host, 404)
            return Response(status=rules) if isinstance(rules, int) else Response(rules, 200, "text/plain")
        # A person who opens the server's own address in a browser reaches every host's paths.
        is_own = request.host in ("127.0.0.1", "localhost")
        for host, path, respond in self.routes:
            if (found := re.fullmatch(path, request.path)) and (is_own or re.fullmatch(host, request.host)):
                try:
                    return respond(request, *found.groups())
                except (KeyError, ValueError):
                    return Response("A parameter is missing or wrong.", 400, "text/plain")
        return Response("Not found.", 404, "text/plain")

    @contextmanager
    def serving(self, port: int = 0) -> Iterator[None]:
        with _Listener(("127.0.0.1", port), _Handler) as listener:
            listener.site = self
            self.url = f"http://127.0.0.1:{listener.server_port}"
            threading.Thread(target=listener.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield
            finally:
                self._closing.set()
                listener.shutdown()


class _Listener(ThreadingHTTPServer):
    request_queue_size = socket.SOMAXCONN
    site: Server


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = 1 << 16
    server: _Listener

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def finish(self) -> None:
        with suppress(ConnectionError):
            super().finish()

    def do_GET(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        # The crawl's browser adds .test to a host that a stand-in answers for.
        host = headers.get("host", "").partition(":")[0].removesuffix(".test")
        parts, length = urlsplit(self.path), headers.get("content-length", "0")
        body = self.rfile.read(min(int(length), LARGEST_BODY)) if length.isdecimal() else b""
        request = Request(
            self.command, host, parts.path, dict(parse_qsl(parts.query)), headers, body, host + self.path
        )
        response = self.server.site.answer(request)
        content = response.body.encode() if isinstance(response.body, str) else response.body
        self.send_response_only(response.status)
        usual = {
            "Content-Type": response.content_type,
            "Content-Length": str(len(content)),
            "X-Made-Up": "yes",
        }
        for name, value in (usual | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_arguments: Any) -> None:
        """`Server.requests` is the log."""
