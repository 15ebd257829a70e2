from base64 import b64decode

import pytest

from ipsomun.products.watch_list import list_products
from ipsomun.warehouse.tables.blog import fact_posts
from tests.web.hosting import Browser, parsed, text_of

POSTS = "url,제목,본문\nblog.naver.com/one/223000000001,첫 글,맛있어요\ntistory.com/1,둘째 글,별로예요\n"


@pytest.fixture
def browser(workspace):
    return Browser(workspace)


def test_a_product_is_added_renamed_merged_parted_and_removed(browser, workspace):
    def names():
        return [product["name"] for product in list_products(workspace)]

    browser.post("/products/save", name="이어폰", kind="it", aliases="버즈, 에어팟")
    renamed = browser.post("/products/rename", name="이어폰", new_name="무선 이어폰")
    assert "이어폰, 버즈, 에어팟" in renamed.text
    assert "look like one product" in text_of(browser.post("/products/save", name="무선 이어폰 후기"))
    taken = browser.post("/products/rename", status=400, name="무선 이어폰 후기", new_name="무선이어폰")
    assert "already belongs" in text_of(taken, "[role=alert]")
    browser.post("/products/merge", name="무선 이어폰 후기", into="무선 이어폰")
    assert names() == ["무선 이어폰"]
    offered = parsed(browser.get("/product", name="무선이어폰")).css_first("[action$=unmerge] [name=name]")
    browser.post("/products/unmerge", name=offered.attributes["value"])
    browser.post("/products/remove", name="무선 이어폰")
    assert names() == ["무선 이어폰 후기"]


def test_only_an_explicit_choice_switches_crawling_on(browser, workspace):
    def is_watched(path, **fields):
        reply = browser.post(path, name="우산", **fields)
        [product] = list_products(workspace)
        return product["is_watched"], "Naver's terms forbid" in text_of(reply, "[role=status]")

    assert is_watched("/products/save") == (False, False)
    assert is_watched("/products/edit", aliases="장우산", watch="true") == (False, False)
    browser.post("/products/remove", name="우산")
    assert is_watched("/products/save", watch="true") == (True, True)
    assert is_watched("/products/edit", aliases="양우산") == (True, False)
    assert is_watched("/products/watch", is_watched="False") == (False, False)
    assert is_watched("/products/watch", is_watched="True") == (True, True)


@pytest.mark.parametrize(
    ("name", "said"), [("3d 펜", "already a product"), ("입체펜", "another name of 3D펜")]
)
def test_adding_a_known_name_changes_nothing_and_leads_to_its_product(browser, workspace, name, said):
    browser.post("/products/save", name="3D펜", aliases="입체 펜", description="처음 설명")
    before = list_products(workspace)
    reply = browser.post("/products/save", status=400, name=name, description="새 설명", watch="true")
    assert list_products(workspace) == before and said in text_of(reply, "[role=alert]")
    assert parsed(reply).css_first("#known").attributes["href"].endswith("/product?name=3D%ED%8E%9C")


def test_a_command_that_makes_a_product_of_an_alias_says_so(cli):
    assert "merge" not in cli("product", "add", "양산", "--alias", "파라솔").err
    assert "another name of 양산" in cli("product", "add", "파라솔").err


def test_a_refused_addition_keeps_what_was_typed(browser, workspace):
    reply = browser.post("/products/save", status=400, name="우산", shop_urls="우리가게", watch="true")
    assert text_of(reply, "[role=alert]") and text_of(reply, "details[open] [name=shop_urls]") == "우리가게"
    assert parsed(reply).css_first("[action$=save] [name=name]").attributes["value"] == "우산"
    assert parsed(reply).css_first("[name=watch][checked]") and list_products(workspace) == []


def test_a_refused_edit_keeps_what_was_typed(browser, workspace):
    browser.post("/products/save", name="우산")
    reply = browser.post(
        "/products/edit", status=400, name="우산", description="긴 설명", excluded_words="우산"
    )
    assert (
        "every post" in text_of(reply, "[role=alert]") and text_of(reply, "[name=description]") == "긴 설명"
    )
    assert list_products(workspace)[0]["description"] is None


def test_a_steps_refusal_is_shown_in_korean(workspace):
    reply = Browser(workspace, language="ko").post("/products/save", status=400, name=" ")
    assert "제품명은 1~200자로" in text_of(reply)


def test_an_upload_accounts_for_every_row(browser, workspace):
    reply = browser.post(
        "/imports", {"files": ("C:\\바탕 화면\\커피.csv", POSTS.encode("cp949"))}, kind="posts"
    )
    assert [cell.text() for cell in parsed(reply).css("#account td")] == ["2", "1", "0", "0", "1"]
    assert "not on Naver Blog" in text_of(reply) and "ipsomun-upload" not in reply.text
    rejected = b64decode(parsed(reply).css_first("a[download]").attributes["href"].split(",")[1])
    assert rejected.decode("utf-8-sig").splitlines()[1].startswith("3,")
    assert [product["name"] for product in list_products(workspace)] == ["커피"]
    assert len(workspace.warehouse.rows(fact_posts.select())) == 1


@pytest.mark.parametrize(
    ("files", "fields", "words"),
    [
        (None, {}, "No file was chosen"),
        ({"files": ("..", b"")}, {}, "It is empty"),
        ({"files": ("a.csv", b"x,y\n1,2\n")}, {}, "No column is recognised"),
        ({"files": ("a.csv", POSTS.encode())}, {"columns": "본문"}, "본문"),
    ],
)
def test_a_bad_upload_names_its_cause(browser, files, fields, words):
    assert words in text_of(browser.post("/imports", files, 400, kind="posts", **fields))


def test_a_run_is_started_once_and_watched_to_its_end(browser):
    browser.post("/products/save", name="무선 이어폰")
    for _ in range(2):
        reply = browser.post("/runs/nightly", product="무선이어폰", crawl="true", method="")
    [run] = browser.host.started
    assert run.params == {"products": ["무선 이어폰"], "crawl": True, "method": None}
    assert "Collect posts Done Find paid posts Running" in text_of(reply)
    assert parsed(reply).css("meta[http-equiv=refresh]")
    browser.host.finish("failed")
    reply = browser.get("/run", dag=run.dag_id, id=run.run_id)
    assert "earlier results stay up" in text_of(reply) and not parsed(reply).css("meta[http-equiv=refresh]")


def test_a_bad_run_never_reaches_airflow(browser):
    browser.post("/runs/nightly", status=400, method="best")
    browser.post("/runs/nightly", status=400, product="없는 제품")
    browser.get("/run", 404, dag="someone_elses", id="1")
    assert browser.host.started == []


def test_the_demo_says_that_it_is_made_up(browser, workspace):
    assert "made up" not in browser.get("/health").text
    (workspace.home / "MADE_UP").touch()
    assert "made up" in text_of(browser.get("/health"), ".age")
