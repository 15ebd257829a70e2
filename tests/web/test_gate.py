import asyncio

import pytest
from selectolax.lexbor import LexborHTMLParser

from ipsomun.errors import UserError
from ipsomun.products.watch_list import list_products
from ipsomun.web.app import create_app
from ipsomun.web.uploads import LARGEST_UPLOAD_MB
from tests.web.hosting import PREFIX, Browser, StandInHost, csrf_token, parsed, text_of


def answer_without_a_body(open_workspace, method, path, **headers):
    """The status and text, from a request whose body must not be asked for."""
    sent = []

    async def receive():
        raise AssertionError("The body was read.")

    async def send(message):
        sent.append(message)

    pairs = {"accept_language": "en", "cookie": "user=admin"} | headers
    encoded = [(name.replace("_", "-").encode(), value.encode()) for name, value in pairs.items()]
    scope = {"type": "http", "method": method, "path": path, "query_string": b"", "headers": encoded}
    asyncio.run(create_app(StandInHost(), open_workspace)(scope, receive, send))
    return sent[0]["status"], LexborHTMLParser(sent[1]["body"]).css_first("main").text()


@pytest.mark.parametrize(
    ("headers", "status", "words"),
    [
        ({"content_length": str(LARGEST_UPLOAD_MB * 2**20 + 1)}, 413, f"{LARGEST_UPLOAD_MB} MB"),
        ({"transfer_encoding": "chunked"}, 411, "Content-Length"),
        ({"cookie": "user=viewer"}, 403, "look but not change"),
        ({"cookie": ""}, 401, "signed out"),
    ],
)
def test_an_upload_is_refused_before_it_is_read(headers, status, words):
    code, text = answer_without_a_body(lambda: None, "POST", "/imports", **headers)
    assert code == status and words in text


def test_a_workspace_that_cannot_be_opened_is_explained():
    def refuse():
        raise UserError("operations.settings.wrong", problems=[], path="/srv/ipsomun.toml")

    code, text = answer_without_a_body(refuse, "GET", "/health")
    assert code == 400 and "settings hold a mistake" in text and "/srv" not in text


def test_another_users_token_does_not_work(workspace):
    token = csrf_token(Browser(workspace, "colleague").get("/products"))
    reply = Browser(workspace).http.post(f"{PREFIX}/products/save", data={"name": "컵", "csrf_token": token})
    assert reply.status_code == 403 and list_products(workspace) == []


def test_a_viewer_is_told_why_no_form_changes_anything(workspace):
    assert parsed(Browser(workspace).get("/products")).css("form[method=post]")
    assert not parsed(Browser(workspace).get("/products")).css("#read-only")
    reply = Browser(workspace, "viewer").get("/products")
    assert not parsed(reply).css("form[method=post]")
    assert "ask the administrator for the User role" in text_of(reply, "#read-only")


@pytest.mark.parametrize(("path", "status"), [("/", 200), ("/static/layout.css", 200), ("/docs", 404)])
def test_every_answer_carries_the_policy(workspace, path, status):
    policy = Browser(workspace).get(path, status).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_bad_value_is_named(workspace):
    assert "Visitors from: It must be a whole number" in text_of(
        Browser(workspace).get("/ranking.csv", 400, min_visitors="many")
    )


def test_a_crash_shows_no_traceback(workspace, monkeypatch):
    monkeypatch.setattr("ipsomun.web.pages.operations.health.status_rows", lambda _: {}["a secret"])
    reply = Browser(workspace, raises=False).get("/health", 500)
    assert "on our side" in text_of(reply) and "a secret" not in reply.text
