"""A marketer's whole job in real Chromium, against `ipsomun up` and the practice site."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from ipsomun.demo.site import practice_site
from ipsomun.scheduling.client import AirflowClient
from ipsomun.scheduling.environment import HOST, password_file
from ipsomun.scheduling.server import free_port
from tests.web.chromium import chromium
from tests.web.marketer import PATIENCE_SECONDS, Marketer

PRODUCT = "보석십자수"
PHONE = "010-0000-1234"


@contextmanager
def ipsomun_up(workspace, site):
    port = free_port()
    command = [sys.executable, "-m", "ipsomun", "up", "--port", str(port)]
    client = AirflowClient(f"http://{HOST}:{port}", json.loads(password_file(workspace).read_text())["admin"])
    with subprocess.Popen(command, env=os.environ | site.environment) as server:

        def check_alive():
            assert server.poll() is None, "ipsomun up stopped"

        try:
            client.check_alive = check_alive
            for dag in ("influencers_nightly", "vet_bloggers", "check_campaigns"):
                client.wait_until(lambda dag=dag: client.get(f"/dags/{dag}"), PATIENCE_SECONDS, f"load {dag}")
            yield client
        finally:
            server.terminate()


def test_from_sign_in_to_the_final_workbook(workspace, tmp_path):
    with (
        practice_site(bloggers=10) as site,
        ipsomun_up(workspace, site) as airflow,
        chromium(tmp_path) as browser,
    ):
        marketer = Marketer(browser, tmp_path)
        sign_in(marketer, airflow)
        rank_a_product(marketer)
        vet_applicants(marketer, site, tmp_path / "신청자.csv")
        hired = choose_and_freeze(marketer)
        links = check_posts(marketer, site, hired)
        workbook = report_sales(marketer, links, tmp_path / "sales.csv")
        assert [entry for entry in browser.get_log("browser") if "/ipsomun/" in entry["message"]] == []
        find_the_pages_in_airflows_menu(marketer, airflow)

    heads, *rows = workbook["블로거별 성과"].values
    results = {row["블로그 ID"]: row for row in (dict(zip(heads, row, strict=True)) for row in rows)}
    assert [results[blog_id]["주문 수"] for blog_id in hired] == [30, 1, None]
    assert results[hired[0]]["재섭외"] == "재섭외 추천"
    kept = [path for path in workspace.home.rglob("*") if path.is_file()]
    assert [path for path in kept if PHONE.encode() in path.read_bytes()] == []


def sign_in(marketer, airflow):
    marketer.browser.get(f"{airflow.url}/ipsomun/")
    marketer.type(username="admin", password=airflow.password)
    marketer.see("button[type=submit]").click()
    assert marketer.see("#add-product").text == "추가"


def rank_a_product(marketer):
    marketer.type(name=PRODUCT)
    marketer.see("[name=watch]").click()
    marketer.go("#add-product")
    marketer.go("#run")
    marketer.see("#run-state:is([data-state=success], [data-state=failed])")
    assert marketer.read("#run-state", "data-state") == ["success"]
    marketer.go("#result")
    assert len(marketer.read("#ranking tbody tr")) >= 3
    marketer.go("#ranking tbody a")
    assert marketer.read(".parts .bar") and marketer.read(".post")


def vet_applicants(marketer, site, sheet):
    newcomers = [site.add_blogger(f"newcomer{number}", posts=3, product=PRODUCT) for number in range(2)]
    blog_ids = [*list(site.blogs)[:6], *(blog.blog_id for blog in newcomers)]
    addresses = [*(f"https://m.blog.naver.com/{each}" for each in blog_ids), blog_ids[0], "instagram.com/a"]
    rows = [f"신청자{number},{PHONE},{address},3만원" for number, address in enumerate(addresses)]
    sheet.write_text("\n".join(["체험단 신청 명단", "이름,연락처,블로그 주소,희망 원고료", *rows]), "cp949")

    marketer.go("nav a[href$=campaigns]")
    marketer.go("#new-campaign")
    marketer.type(name="봄 체험단", product=PRODUCT, budget="15만원", places=3, product_cost="10,000")
    marketer.type(shop_url="https://smartstore.naver.com/madeup/products/1", min_photos=2, min_characters=50)
    marketer.go("#save")
    marketer.type(files=sheet)
    marketer.go("#upload")
    marketer.go("#confirm")
    assert "명단 10행" in marketer.see("#account").text
    marketer.go("#result")
    marketer.wait_for_run()
    assert {"검토 완료 8", "중복 1", "네이버 블로그 아님 1"} == set(marketer.read("#account .badge"))
    marketer.type("[action$=own-sheet]", sheet=sheet)
    own = marketer.download("#own-sheet", "신청자 검토 결과.xlsx")
    assert sum(PHONE in row for row in own.active.values) == len(rows)


def choose_and_freeze(marketer):
    marketer.go("#to-shortlist")
    best = marketer.read("#chosen tbody tr", "data-blog")[0]
    marketer.go("#chosen [value^=ban]")
    hired = marketer.read("#chosen tbody tr", "data-blog")
    assert len(hired) == 3 and best not in hired
    marketer.go("#freeze")
    return hired


def check_posts(marketer, site, hired):
    """The first does as asked, the second discloses nothing, and the third does not post."""
    links = []
    for blog_id, sponsorship in zip(hired, ("text", "none"), strict=False):
        marketer.go(f"[data-blog={blog_id}] .button")
        links.append(marketer.see("#link").text)
        post = {"title": f"{PRODUCT} 후기", "text": f"{PRODUCT}를 만들어 보니 재미있어요.\n" * 8, "photos": 3}
        site.add_post(blog_id, **post, sponsorship=sponsorship, is_disclosed_at_start=True, links=links[-1:])
        marketer.go("#to-posts")
    marketer.go("#check")
    marketer.wait_for_run()
    assert marketer.read("#members tbody tr", "data-state")[:2] == ["live", "needs_fix"]
    marketer.go(f"[data-blog={hired[1]}] .button")
    assert "[광고]" in marketer.see("#request").text
    return links


def report_sales(marketer, links, export):
    first, second = (parse_qs(urlsplit(link).query)["nt_detail"][0] for link in links)
    export.write_text(
        f"nt_detail,유입수,결제수,결제금액\n{first},400,30,900000\n{second},3,1,30000\n", "cp949"
    )
    marketer.go("#to-report")
    marketer.type(files=export)
    marketer.go("#upload")
    marketer.go("#confirm")
    marketer.go("#result")
    assert "₩930,000" in marketer.see("#totals").text
    return marketer.download("#workbook", "봄 체험단.xlsx")


def find_the_pages_in_airflows_menu(marketer, airflow):
    marketer.browser.get(airflow.url)
    marketer.see("a[href$='/plugin/ipsomun']").click()
    marketer.browser.switch_to.frame(marketer.see("iframe"))
    assert PRODUCT in marketer.see("h1").text
