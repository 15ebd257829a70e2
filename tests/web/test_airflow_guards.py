"""Every route, under Airflow's real sign-in, with each auth manager."""

import json
import socket
import subprocess
import sys
from dataclasses import dataclass

import httpx
import pytest

from ipsomun.products.watch_list import list_products
from ipsomun.scheduling.environment import AIRFLOW, HOST, airflow_environment, password_file
from ipsomun.settings import Settings
from ipsomun.web.app import ROUTERS
from ipsomun.workspace import Workspace
from tests.web import airflow_server
from tests.web.chromium import chromium
from tests.web.hosting import PREFIX, csrf_token
from tests.web.marketer import Marketer

FAB = "airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager"
ROUTES = [
    (method, PREFIX + route.path.format(suffix="csv", upload_id="0"))
    for router in ROUTERS
    for route in router.routes
    for method in route.methods
]
CHANGES = [path for method, path in ROUTES if method != "GET"]
READS = [path for method, path in ROUTES if method == "GET"]
NOT_ROUTES = [f"{PREFIX}/{path}" for path in ("static/layout.css", "docs", "openapi.json", "no-such-page")]


@dataclass
class Server:
    url: str
    workspace: Workspace
    passwords: dict[str, str]
    environment: dict[str, str]

    def client(self, user=None):
        http = httpx.Client(
            base_url=self.url, timeout=300, trust_env=False, headers={"Accept-Language": "en"}
        )
        if user:
            reply = http.post("/auth/token", json={"username": user, "password": self.passwords[user]})
            http.cookies["_token"] = reply.raise_for_status().json()["access_token"]
        return http


@pytest.fixture(scope="module", params=["simple", "fab"])
def server(request, tmp_path_factory):
    workspace = Workspace.open(tmp_path_factory.mktemp("home"), Settings(warehouse_url=None))
    # Requests wait on the open socket until the server is ready, and fail at once if it dies.
    with socket.create_server((HOST, 0)) as listener:
        port = listener.getsockname()[1]
        environment = airflow_environment(workspace, port) | {"IPSOMUN_WAREHOUSE_URL": ""}
        passwords = json.loads(password_file(workspace).read_text())
        if request.param == "fab":
            pytest.importorskip("flask_appbuilder")
            environment["AIRFLOW__CORE__AUTH_MANAGER"] = FAB
            passwords = dict.fromkeys(airflow_server.FAB_ROLES, airflow_server.PASSWORD)
        command = [sys.executable, "-P", airflow_server.__file__, str(listener.fileno())]
        process = subprocess.Popen(command, env=environment, pass_fds=[listener.fileno()])
    yield Server(f"http://{HOST}:{port}", workspace, passwords, environment)
    process.kill()
    process.wait()


# One test, so that parallel workers do not each start a server.
def test_every_route_is_guarded(server, tmp_path):
    assert f"{PREFIX}/ranking" in READS and f"{PREFIX}/imports" in CHANGES
    signed_out_is_refused(server)
    a_viewer_reads_and_changes_nothing(server)
    a_change_needs_the_token(server)
    if "nobody" in server.passwords:
        nobody = server.client("nobody")
        assert {nobody.request(method, path).status_code for method, path in ROUTES} == {403}
    an_admin_with_the_token_gets_through(server)
    with chromium(tmp_path) as browser:
        signing_out_leaves_nothing_to_go_back_to(server, Marketer(browser, tmp_path))
    a_changed_password_ends_that_users_sessions(server)


def a_changed_password_ends_that_users_sessions(server):
    admin, viewer = server.client("admin"), server.client("viewer")
    server.passwords["viewer"] = "a new password"
    if "nobody" in server.passwords:
        reset = ["users", "reset-password", "--username", "viewer", "--password", server.passwords["viewer"]]
        subprocess.run([*AIRFLOW, *reset], env=server.environment, check=True)
    else:
        password_file(server.workspace).write_text(json.dumps(server.passwords))
    token = {"Authorization": f"Bearer {viewer.cookies['_token']}"}
    assert viewer.get(f"{PREFIX}/health").status_code == 401
    assert server.client().get("/api/v2/dags", headers=token).status_code in (401, 403)
    assert admin.get(f"{PREFIX}/health").is_success
    assert server.client("viewer").get(f"{PREFIX}/health").is_success
    if "nobody" not in server.passwords:
        password_file(server.workspace).write_text('{"admin": ')
        assert "file of passwords holds a mistake" in admin.get(f"{PREFIX}/health").text
        assert viewer.get(f"{PREFIX}/health").status_code == 401
        password_file(server.workspace).write_text(json.dumps(server.passwords))


def signed_out_is_refused(server):
    stranger = server.client()
    for method, path in [*ROUTES, *(("GET", path) for path in NOT_ROUTES)]:
        assert stranger.request(method, path).status_code == 401, path
    assert stranger.get(f"{PREFIX}/", headers={"Cookie": "_token=not-a-token"}).status_code == 401
    sent = stranger.get(f"{PREFIX}/ranking?product=a", headers={"Accept": "text/html"}, follow_redirects=True)
    assert sent.url.path.rstrip("/") == "/auth/login"
    assert sent.url.params["next"] == f"{PREFIX}/ranking?product=a"


def a_viewer_reads_and_changes_nothing(server):
    viewer = server.client("viewer")
    for path in READS:
        assert viewer.get(path, follow_redirects=True).status_code in (200, 400, 404), path
    assert "view only" in viewer.get(f"{PREFIX}/health").text
    for path in CHANGES:
        reply = viewer.post(path, data={"name": "이어폰"})
        assert (reply.status_code, "look but not change" in reply.text) == (403, True), path


def a_change_needs_the_token(server):
    admin = server.client("admin")
    for path in CHANGES:
        for token in ({}, {"csrf_token": "wrong"}):
            reply = admin.post(path, data={"name": "이어폰"} | token)
            assert (reply.status_code, "form has expired" in reply.text) == (403, True), path
    assert list_products(server.workspace) == []


def an_admin_with_the_token_gets_through(server):
    admin = server.client("admin")
    token = {"csrf_token": csrf_token(admin.get(f"{PREFIX}/products"))}
    assert admin.post(f"{PREFIX}/products/save", data={"name": "이어폰"} | token).status_code == 303
    assert [product["name"] for product in list_products(server.workspace)] == ["이어폰"]
    assert "is not ready yet" in admin.post(f"{PREFIX}/runs/nightly", data=token).text
    [plugin] = [each for each in admin.get("/api/v2/plugins").json()["plugins"] if each["name"] == "ipsomun"]
    assert plugin["external_views"][0]["href"] == f"{PREFIX}/"


def signing_out_leaves_nothing_to_go_back_to(server, marketer):
    browser = marketer.browser

    def sign_in(user):
        marketer.type(username=user, password=server.passwords[user] + "\n")
        assert marketer.see(".account").text.startswith(user)

    browser.get(server.url + PREFIX)
    sign_in("admin")
    marketer.go("nav a[href$=products]")
    assert "이어폰" in marketer.see("main").text
    marketer.go("nav a[href$=health]")
    token = browser.get_cookie("_token")["value"]
    marketer.see("[data-sign-out]").click()
    marketer.see("[name=password]")
    assert server.client().get(f"{PREFIX}/", headers={"Cookie": f"_token={token}"}).status_code == 401
    for _ in range(2):
        browser.back()
        marketer.see("[name=password], main h1")
        assert marketer.read(".account") == []
    sign_in("viewer")
