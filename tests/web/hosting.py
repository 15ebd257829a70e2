"""The pages without Airflow: a host that knows two users and notes the runs that it is asked for."""

import socket
from contextlib import contextmanager
from dataclasses import replace
from threading import Thread

import uvicorn
from fastapi import FastAPI
from selectolax.lexbor import LexborHTMLParser
from starlette.testclient import TestClient

from ipsomun.warehouse.schema import now
from ipsomun.web.app import create_app
from ipsomun.web.host import Run, Task, Visitor

PREFIX = "/ipsomun"


class StandInHost:
    secret = "only for tests"
    root = "/"

    def __init__(self):
        self.started = []
        self.task_states = [("crawl_blogs", "success"), ("detect_ads", "success"), ("detect_ads", "running")]

    async def identify(self, request):
        name = request.cookies.get("user")
        return Visitor(name, True, name != "viewer") if name else None

    def start(self, request, dag_id, params):
        self.started.append(Run(dag_id, f"manual+{len(self.started)}", "queued", now(), None, params))
        return self.started[-1].run_id

    def finish(self, state):
        self.started = [replace(run, state=state) for run in self.started]

    def runs(self, dag_id, run_id=None):
        return [run for run in self.started[::-1] if run.dag_id == dag_id and run_id in (None, run.run_id)]

    def tasks(self, run):
        return [Task(*pair) for pair in self.task_states]


def mounted(host, workspace):
    server = FastAPI()
    server.mount(PREFIX, create_app(host, lambda: workspace))
    return server


@contextmanager
def served(workspace, host=None):
    """The pages' address on loopback, for a real browser."""
    server = uvicorn.Server(
        uvicorn.Config(mounted(host or StandInHost(), workspace), log_config=None, ws="none")
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}{PREFIX}"
        finally:
            server.should_exit = True
            thread.join()


def parsed(reply):
    return LexborHTMLParser(reply.text)


def csrf_token(reply):
    return parsed(reply).css_first("[name=csrf_token]").attributes["value"]


def text_of(reply, selector="main"):
    return " ".join(parsed(reply).css_first(selector).text(separator=" ").split())


class Browser:
    def __init__(self, workspace, user="admin", language="en", raises=True):
        self.host = StandInHost()
        self.http = TestClient(mounted(self.host, workspace), raise_server_exceptions=raises)
        self.http.headers["Accept-Language"] = language
        self.http.cookies["user"] = user

    def get(self, path, /, status=200, **query):
        reply = self.http.get(PREFIX + path, params=query)
        assert reply.status_code == status, reply.text[-1500:]
        return reply

    def post(self, path, /, files=None, status=200, **fields):
        fields["csrf_token"] = csrf_token(self.get("/products"))
        reply = self.http.post(PREFIX + path, data=fields, files=files)
        assert reply.status_code == status, reply.text[-1500:]
        return reply
