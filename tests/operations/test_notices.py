import email
import email.policy
import json
import logging
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller

from crawlers.records.crawl import CrawlReport, Outcome
from ipsomun.operations.notices import notify_problems, notify_task_failure
from ipsomun.scheduling.server import free_port
from ipsomun.warehouse.publishing import publish
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.runs import runs
from scoring.notes import Note
from tests.refusals import assert_korean


@pytest.fixture
def webhook(monkeypatch):
    texts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        monkeypatch.setenv("IPSOMUN_NOTICES__WEBHOOK_URL", f"http://127.0.0.1:{server.server_port}/hunter2")
        yield texts
        server.shutdown()


@pytest.fixture
def mailbox(monkeypatch):
    class Mailbox(list):
        async def handle_DATA(self, _server, _session, envelope):
            self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    server = Controller(box := Mailbox(), hostname="127.0.0.1", port=free_port(), server_hostname="localhost")
    server.start()
    wanted = {
        "EMAIL_TO": '["ops@example.com"]',
        "SMTP_HOST": "127.0.0.1",
        "SMTP_PORT": server.port,
        "SMTP_STARTTLS": "false",
    }
    for name, value in wanted.items():
        monkeypatch.setenv(f"IPSOMUN_NOTICES__{name}", str(value))
    yield box
    server.stop()


def test_a_failed_task_reaches_both_channels(webhook, mailbox):
    notify_task_failure(
        "influencers_nightly", "publish_ranking", Note("common.text", text="글이 없습니다 <!channel>")
    )
    notify_task_failure("influencers_nightly", "crawl_blogs", None)
    assert mailbox[0]["Subject"] == "[Ipsomun] influencers_nightly failed at publish_ranking"
    assert "글이 없습니다" in mailbox[0].get_content()
    assert "글이 없습니다 ‹!channel›" in webhook[0]
    assert "log in Airflow" in webhook[1]


def test_notices_follow_the_language_setting(webhook, mailbox, workspace, cli, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    notify_task_failure("influencers_nightly", "publish_ranking", Note("operations.checks.empty"))
    notify_task_failure("influencers_nightly", "crawl_blogs", None)
    blocked = CrawlReport(source="post pages", target="우산", outcome=Outcome.BLOCKED, ended_at=now())
    store_records(workspace.warehouse, [blocked])
    assert_korean(cli("status", "--check").err)
    assert len(webhook) == len(mailbox) == 3
    for text in (*webhook, *(mail["Subject"] for mail in mailbox)):
        assert_korean(text)


def test_a_dead_webhook_does_not_stop_the_mail_or_show_its_address(mailbox, monkeypatch, caplog):
    monkeypatch.setenv("IPSOMUN_NOTICES__WEBHOOK_URL", f"http://127.0.0.1:{free_port()}/hunter2")
    monkeypatch.setattr(logging.getLogger("ipsomun"), "propagate", True)
    notify_task_failure("dag", "task", None)
    assert len(mailbox) == 1
    assert "webhook notice failed" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_late_ranking_is_told_once_a_day(webhook, workspace, cli):
    publish(
        workspace.warehouse,
        "improved",
        {},
        as_of=now(),
        settings={},
        models={},
        summary={"note_codes": []},
        keep_runs=2,
    )
    assert (cli("status", "--check").code, webhook) == (0, [])
    with workspace.warehouse.write() as connection:
        connection.execute(runs.update().values(published_at=now() - timedelta(hours=31)))
    assert [cli("status", "--check").code for _ in range(2)] == [1, 1]
    [text] = webhook
    assert "Ranking: Late" in text


def test_a_block_is_told_but_a_robots_rule_is_not(webhook, workspace, cli):
    ended = {"target": "우산", "ended_at": now()}
    barred = CrawlReport(source="comments", outcome=Outcome.DISALLOWED, **ended)
    store_records(
        workspace.warehouse, [barred, CrawlReport(source="posts", outcome=Outcome.BLOCKED, **ended)]
    )
    assert cli("status", "--check").code == 1
    [text] = webhook
    assert "Blocked" in text


def test_a_block_that_reaches_more_sources_is_not_told_again(webhook, workspace):
    for source, notices in (("mobile search", 1), ("post pages", 1), ("search API", 2)):
        report = CrawlReport(source=source, target="우산", ended_at=now(), outcome=Outcome.BLOCKED)
        store_records(workspace.warehouse, [report])
        notify_problems(workspace)
        assert len(webhook) == notices, source
