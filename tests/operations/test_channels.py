"""Each stand-in refuses what the real service is reported to refuse."""

import json
import ssl
from collections import defaultdict

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from ipsomun.demo.site.server import Response, Server
from ipsomun.messages.wording import Wording
from ipsomun.operations import channels
from ipsomun.scheduling.server import free_port
from ipsomun.settings import NoticeSettings, Settings
from ipsomun.workspace import Workspace
from scoring.notes import Note
from tests.refusals import assert_korean, english, korean
from tests.web.hosting import Browser, parsed, text_of

TEXT = Note("common.text", text="차단됨 @everyone <!channel> [눌러](http://x.example) " + "긴 글 " * 1_000)


def slack(request, body):
    return body["text"]


def discord(request, body):
    is_polite = "urllib" not in request.headers["user-agent"] and body["allowed_mentions"] == {"parse": []}
    return is_polite and len(body["content"]) <= 2_000 and body["content"]


def jandi(request, body):
    return request.headers["accept"] == "application/vnd.tosslab.jandi-v2+json" and body["body"]


def teams(request, body):
    [attachment] = body["attachments"]
    card = attachment["contentType"] == "application/vnd.microsoft.card.adaptive" and attachment["content"]
    return card["type"] == "AdaptiveCard" and " ".join(block["text"] for block in card["body"])


SERVICES = {
    "/services/T0/B0/secret": slack,
    "/api/webhooks/1/secret": discord,
    "/connect-api/webhook/1/secret": jandi,
    "/workflows/1/triggers/manual/paths/invoke": teams,
}


@pytest.mark.parametrize("path", SERVICES)
def test_a_chat_service_shows_the_notice_as_plain_text(path):
    shown, server = [], Server()

    def answer(request):
        shown.append(SERVICES[path](request, json.loads(request.body)))
        return Response(status=200 if shown[0] else 400)

    server.routes = [(".*", path, answer)]
    with server.serving():
        settings = Settings(notices=NoticeSettings(webhook_url=server.url + path))
        assert channels.deliver(settings, Note("common.text", text="경보"), TEXT) == {"webhook": None}
    assert "경보" in shown[0]
    assert "차단됨" in shown[0]
    assert "<!" not in shown[0]
    assert "](" not in shown[0]


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:Requiring AUTH")
@pytest.mark.parametrize("is_tls_at_once", [True, False], ids=["465", "587"])
def test_mail_is_encrypted_and_signed_in_and_wants_a_trusted_server(is_tls_at_once, tmp_path, monkeypatch):
    authority, tls, got = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), defaultdict(list)
    authority.issue_cert("127.0.0.1").configure_cert(tls)

    class Mailbox:
        async def handle_DATA(self, _server, _session, envelope):
            got["mail"].append(envelope.content)
            return "250 OK"

    def sign_in(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=tuple(given) == (b"ops", b"secret"))

    port = free_port()
    strict = {"ssl_context": tls, "auth_require_tls": False} if is_tls_at_once else {"tls_context": tls}
    server = Controller(
        Mailbox(),
        "127.0.0.1",
        port,
        server_hostname="localhost",
        auth_required=True,
        authenticator=sign_in,
        **strict,
    )
    monkeypatch.setattr(channels, "TLS_PORT", port if is_tls_at_once else 465)
    account = {"smtp_host": "127.0.0.1", "smtp_port": port, "smtp_user": "ops", "smtp_password": "secret"}
    settings = Settings(notices=NoticeSettings(email_to=["ops@example.com"], **account))
    server.start()
    try:
        assert "not trusted" in english(channels.deliver(settings, TEXT, TEXT)["mail"])
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert channels.deliver(settings, Note("common.text", text="경보"), TEXT) == {"mail": None}
    finally:
        server.stop()
    [mail] = got["mail"]
    assert mail.isascii()
    assert b"\nDate: " in mail


def test_doctor_sends_a_test_notice_only_when_asked_and_says_if_it_was_refused(cli, monkeypatch):
    with (server := Server()).serving():
        monkeypatch.setenv("IPSOMUN_NOTICES__WEBHOOK_URL", f"{server.url}/hunter2")
        cli("doctor", "--no-sources")
        assert server.requests == []
        ran = cli("doctor", "--no-sources", "--test-notice", "--format", "jsonl")
    assert (ran.code, "HTTP 404" in ran.out) == (1, True)
    assert "hunter2" not in ran.out + ran.err


def test_the_check_ups_page_sends_a_test_notice(monkeypatch):
    server = Server()
    server.routes = [(".*", "/hook", lambda _: Response())]
    with server.serving():
        monkeypatch.setenv("IPSOMUN_NOTICES__WEBHOOK_URL", f"{server.url}/hook")
        browser = Browser(Workspace.open())
        assert parsed(browser.get("/health")).css("[name=send_notice]")
        shown = text_of(browser.post("/doctor", send_notice="true"))
    [request] = server.requests
    assert "test" in json.loads(request.body)["text"].lower()
    assert Wording("en")("operations.doctor.sent.webhook") in shown


def failure_of(**notices):
    [failure] = channels.deliver(Settings(notices=NoticeSettings(**notices)), TEXT, TEXT).values()
    assert_korean(korean(failure))
    assert "rror" not in korean(failure)
    return english(failure)


@pytest.mark.parametrize(
    ("answer", "named"),
    [
        (Response(status=302, headers={"Location": "/login"}), "HTTP 302"),
        (Response("<!DOCTYPE html><form>Sign in</form>"), "web page"),
    ],
)
def test_a_sign_in_page_has_not_received_the_notice(answer, named):
    server = Server()
    server.routes = [(".*", "/hook", lambda _: answer), (".*", "/login", lambda _: Response("Sign in"))]
    with server.serving():
        assert named in failure_of(webhook_url=f"{server.url}/hook")
    assert len(server.requests) == 1


def test_each_mistake_names_the_setting_that_mends_it():
    port, mail = free_port(), {"email_to": ["ops@example.com"]}
    assert "https://" in failure_of(webhook_url=f"127.0.0.1:{port}/hook")
    assert "refused it. Check IPSOMUN_NOTICES__WEBHOOK" in failure_of(webhook_url=f"http://127.0.0.1:{port}/")
    assert "the port in notices.smtp_port" in failure_of(**mail, smtp_host=f"127.0.0.1:{port}")
    mail |= {"smtp_host": "127.0.0.1", "smtp_port": port}
    assert "refused it. Check notices.smtp_host" in failure_of(**mail)
    relay = Controller(object(), "127.0.0.1", port, server_hostname="localhost")
    relay.start()
    try:
        assert "notices.smtp_starttls to false" in failure_of(**mail)
    finally:
        relay.stop()
