"""deploy/nginx.conf, with TLS and a sub-path, in front of the Airflow that `ipsomun up` runs."""

import shutil
import ssl
import subprocess
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
import trustme

from ipsomun.scheduling.server import free_port, running_airflow
from tests.web import sample
from tests.web.chromium import chromium
from tests.web.hosting import PREFIX, csrf_token, parsed
from tests.web.marketer import Marketer
from tests.web.test_every_page import PAGES

pytestmark = pytest.mark.trial

SUB_PATH = "/marketing"
SITE = Path(__file__).parents[2] / "deploy/nginx.conf"


@contextmanager
def nginx(folder, authority, port, airflow_port):
    certificate = folder / "certificate.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
    site = (
        SITE.read_text()
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace(":8080", f":{airflow_port}")
    )
    for path in ("/etc/ssl/intranet.pem", "/etc/ssl/private/intranet.key"):
        site = site.replace(path, str(certificate))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    places = "access_log off;" + "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {places}\n{site} }}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as server:
        try:
            yield
        finally:
            server.terminate()


def test_the_pages_and_a_run_work_behind_nginx(workspace, tmp_path, monkeypatch):
    sample.fill(workspace)
    authority, trust, port, airflow_port = (
        trustme.CA(),
        ssl.create_default_context(),
        free_port(),
        free_port(),
    )
    authority.configure_trust(trust)
    base = f"https://127.0.0.1:{port}{SUB_PATH}"
    monkeypatch.setenv("AIRFLOW__API__BASE_URL", base)
    with (
        nginx(tmp_path, authority, port, airflow_port),
        running_airflow(workspace, airflow_port) as airflow,
        chromium(tmp_path, authority) as browser,
        httpx.Client(base_url=base, verify=trust, trust_env=False, timeout=300) as http,
    ):
        marketer = Marketer(browser, tmp_path)
        browser.get(f"{base}{PREFIX}?lang=en")
        marketer.type(username="admin", password=airflow.password + "\n")
        assert marketer.see(".account").text.startswith("admin")
        assert browser.current_url.startswith(f"{base}{PREFIX}/")
        marketer.go("nav a[href*=ranking]")
        cookies = {(each["secure"], each["path"].startswith(SUB_PATH)) for each in browser.get_cookies()}
        assert cookies == {(True, True)}

        http.cookies["_token"] = browser.get_cookie("_token")["value"]
        token = {"csrf_token": csrf_token(http.get(f"{PREFIX}/products"))}
        started = http.post(f"{PREFIX}/runs/nightly", data=token).next_request.url
        assert airflow.wait_for(f"/dags/influencers_nightly/dagRuns/{started.params['id']}") == "success"
        a_large_upload_reaches_the_pages(http, token)
        assert http.get("/execution/health").status_code == 404
        search = f"{base}{PREFIX}/search?q={sample.PRODUCT}"
        visited = walk(http, base, f"{base}{PREFIX}", str(started), search)
        not_linked = {"/compare", "/campaign/pick", "/words/report"}
        assert {page for page in PAGES - visited if "{" not in page} <= {PREFIX + path for path in not_linked}
        assert {f"{PREFIX}/static/{name}" for name in ("icon.svg", "data.css", "workbench.js")} <= visited

        browser.get(f"{base}/plugin/ipsomun")
        browser.switch_to.frame(marketer.see("iframe"))
        assert marketer.see(".account").text.startswith("admin")
        browser.get(f"{base}{PREFIX}/health")
        marketer.see("[data-sign-out]").click()
        marketer.see("[name=password]")
        assert browser.current_url.startswith(f"{base}/auth/login")
        assert http.get(f"{PREFIX}/health").status_code == 401


def a_large_upload_reaches_the_pages(http, token):
    rows = "작성자,상품명,별점,리뷰내용\n" + "".join(f"u{n},우산,5,{'좋아요 ' * 200}\n" for n in range(1_000))
    files = {"files": ("reviews.csv", rows.encode())}
    shown = http.post(
        f"{PREFIX}/imports", data=token | {"kind": "reviews"}, files=files, follow_redirects=True
    )
    assert (shown.status_code, "reviews.csv" in shown.text) == (200, True)


def walk(http, base, *starts):
    """The paths that are linked to. No link, form, file or redirect may leave the public address."""
    waiting, seen, visits = list(starts), set(), Counter()
    while waiting:
        address = waiting.pop(0).partition("#")[0]
        assert address.startswith(f"{base}/"), address
        path = urlsplit(address).path.removeprefix(SUB_PATH)
        if address in seen or visits[path] == 3 or not path.startswith(PREFIX):
            continue
        seen.add(address)
        visits[path] += 1
        if (reply := http.get(address)).has_redirect_location:
            waiting.append(str(reply.next_request.url))
            continue
        assert reply.status_code == 200, address
        if reply.headers["content-type"].startswith("text/html"):
            for name in ("href", "src", "action", "formaction"):
                for node in parsed(reply).css(f"[{name}]"):
                    link = urljoin(address, node.attributes[name])
                    if urlsplit(link).hostname == "127.0.0.1":
                        assert link.startswith(f"{base}/"), (address, link)
                        waiting += [link] if name in ("href", "src") else []
    return set(visits)
