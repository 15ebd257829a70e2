"""Crawls and notices from behind a proxy that wants a password, under a private certificate authority."""

import pytest

from crawlers.engine.network import proxy_for
from crawlers.naver_blog import site as naver
from ipsomun.demo.site import practice_site
from ipsomun.demo.site.server import Response, Server
from ipsomun.operations.channels import deliver
from ipsomun.scheduling.environment import airflow_environment
from ipsomun.settings import NoticeSettings, Settings
from scoring.notes import Note
from tests.collecting.blogs.rig import Rig
from tests.collecting.blogs.test_discovery import needs_chromium
from tests.hosting.company import ACCOUNT_IN_ADDRESS
from tests.refusals import assert_korean, english, korean_page


@pytest.fixture
def crawl(company, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"{ACCOUNT_IN_ADDRESS}@{company.proxy}")
    monkeypatch.setenv("SSL_CERT_FILE", str(company.authority_file))
    with practice_site(bloggers=3) as site:
        server = company.behind_tls(site.url, *naver.NAVER_BLOG.hosts, f"{naver.SEARCH}.test")
        yield Rig(site).set(base_urls={"all": server}, delay_seconds=0, retries=0)


def test_a_crawl_goes_through_the_proxy(crawl, company):
    assert {report.outcome for report in crawl.blogger().values()} <= {"finished", "hidden"}
    assert crawl.texts() == crawl.true_texts()
    assert len(company.tunnels) == company.arrivals > 0
    assert not any("proxy-authorization" in request.headers for request in crawl.site.requests)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("SSL_CERT_FILE", "/dev/null", "certificate is not trusted (`unable to get local issuer"),
        ("HTTPS_PROXY", "http://kim:hunter2@{proxy}", "proxy refused the connection (HTTP 407)"),
        ("HTTPS_PROXY", "http://kim:hunter2@{closed}", "proxy does not answer"),
        ("HTTPS_PROXY", "socks5://kim:hunter2@{proxy}", "HTTPS_PROXY is not usable"),
    ],
)
def test_what_stands_in_the_way_is_named(crawl, company, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value.format(proxy=company.proxy, closed=company.closed_port))
    report = crawl.blogger()[naver.PROFILES]
    assert (report.outcome, crawl.site.requests) == ("failed", [])
    assert cause in english(report.detail)
    assert "hunter2" not in str(report)
    assert_korean(korean_page(report.detail))


@needs_chromium
def test_the_browser_goes_through_the_proxy_to_the_sites_hosts_alone(crawl, company, monkeypatch):
    crawl.watch().set(search_routes=["browser"], search_depth=1, first_posts=0, permitted_hosts=["naver.com"])
    with (elsewhere := Server()).serving():
        sources = (company.behind_tls(elsewhere.url), elsewhere.url)
        extras = "".join(f'<script src="{source}/a.js"></script>' for source in sources) + "<main>"
        crawl.site.add_fault(r"^search\.naver", rewrite=lambda page: page.replace("<main>", extras))
        report = crawl.night()[naver.BROWSER_SEARCH]
    assert report.record_count, english(report.detail)
    assert elsewhere.requests == []
    assert {f"https://{target}" for target in company.tunnels} == {
        crawl.workspace.settings.crawl.base_urls["all"]
    }
    assert len(company.tunnels) >= company.arrivals

    monkeypatch.setenv("SSL_CERT_FILE", "/dev/null")
    crawl.site.advance_day()
    assert "certificate is not trusted" in english(crawl.night()[naver.BROWSER_SEARCH].detail)
    assert crawl.site.requests == []


def test_a_notice_goes_through_the_proxy_and_an_untrusted_certificate_is_named(company, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"{ACCOUNT_IN_ADDRESS}@{company.proxy}")
    chat, alarm = Server(), Note("common.text", text="경보")
    chat.routes = [(".*", "/hook", lambda _: Response())]
    with chat.serving():
        settings = Settings(notices=NoticeSettings(webhook_url=company.behind_tls(chat.url) + "/hook"))
        assert "certificate is not trusted" in english(deliver(settings, alarm, alarm)["webhook"])
        monkeypatch.setenv("SSL_CERT_FILE", str(company.authority_file))
        assert deliver(settings, alarm, alarm) == {"webhook": None}
    assert (len(company.tunnels), len(chat.requests)) == (2, 1)


def test_the_practice_site_and_exempt_hosts_are_reached_directly(company, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", company.proxy)
    monkeypatch.setenv("NO_PROXY", ".inside.example")
    assert proxy_for("https://outside.example").geturl() == f"http://{company.proxy}"
    assert proxy_for("https://a.inside.example") is proxy_for("http://127.0.0.1:1") is None


@pytest.mark.parametrize("name", ["no_proxy", "NO_PROXY"])
def test_tasks_reach_airflow_directly_whichever_spelling_exempts_hosts(company, workspace, monkeypatch, name):
    monkeypatch.setenv(name, ".inside.example")
    environment = airflow_environment(workspace, 8080)
    assert environment["no_proxy"] == environment["NO_PROXY"] == "127.0.0.1,.inside.example"
