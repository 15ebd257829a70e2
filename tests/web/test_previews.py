"""An upload's preview, and its one import."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from selenium.webdriver.support.select import Select

from ipsomun.collecting.import_log import list_imports
from ipsomun.operations.housekeeping import tidy_warehouse
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.uploads import pending_uploads
from tests.collecting.files.saving import zipped
from tests.web.chromium import chromium
from tests.web.hosting import Browser, StandInHost, parsed, served, text_of
from tests.web.marketer import Marketer

URL = "blog.naver.com/madeup/22300000000"
POSTS = f"제목,어디,반응,덧글\n우산 후기,{URL}1,7,2\n새 우산,{URL}2,8,3\n장화,tistory.com/1,1,1\n"
ORDERS = "주문번호,구매자명,상품명,결제금액\n2024030512345,김손님,우산,9000\n"


@pytest.fixture
def browser(workspace):
    return Browser(workspace)


def preview(browser, *files, status=200):
    uploads = [("files", (name, content)) for name, content in files]
    return browser.post("/imports/preview", uploads, status)


def filled_in(reply, **changes):
    """The preview's form as a browser would send it. `column_0_2` stands for `column.0.2`."""
    form = parsed(reply).css_first("main form")
    fields = {box.attributes["name"]: box.attributes.get("value") or "" for box in form.css("input")}
    for menu in form.css("select"):
        option = menu.css_first("[selected]") or menu.css_first("option")
        fields[menu.attributes["name"]] = option.attributes["value"] or ""
    return fields | {name.replace("_", "."): value for name, value in changes.items()}


def likes(workspace):
    return [row["like_count"] for row in workspace.warehouse.rows(fact_posts.select().order_by("log_no"))]


def held(workspace):
    return workspace.warehouse.rows(pending_uploads.select())


def test_a_preview_stores_nothing_and_any_server_imports_it_once(database, browser, workspace):
    reply = preview(browser, ("우산_정리본.csv", POSTS))
    assert "Product 우산 Rows to add 2 Rows to change 0 Already stored 0 Rows to reject 1" in text_of(reply)
    assert "Row 4: " in text_of(reply) and "ipsomun-upload" not in reply.text
    assert likes(workspace) == list_imports(workspace) == list(workspace.home.glob("rejected/*")) == []
    form = filled_in(reply, column_0_2="like_count")
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: Browser(workspace).post("/imports/confirm", **form), range(2))
    assert text_of(first) == text_of(second) and likes(workspace) == [7, 8]
    assert len(list_imports(workspace)) == 1 and held(workspace)[0]["content"] is None
    assert "already been imported" in text_of(browser.post("/imports/preview", status=400, **form))


def test_an_imports_account_is_reloaded_without_posting_again(browser, workspace):
    forms = [filled_in(preview(browser, (f"{n}.csv", f"별점,리뷰\n5,좋아요 {n}\n"))) for n in "ab"]
    replies = [browser.post("/imports/confirm", **form) for form in forms]
    for name, form, reply in zip("ab", forms, replies, strict=True):
        assert [each.status_code for each in reply.history] == [303] and form["ticket"] not in str(reply.url)
        assert f"{name}.csv" in text_of(browser.http.get(reply.url), "#account")
    assert len(list_imports(workspace)) == 2
    assert Browser(workspace).http.get(replies[0].url).url.path == "/ipsomun/imports"


def test_a_field_that_is_given_to_another_column_leaves_its_first(browser, workspace):
    reply = preview(browser, ("a.csv", POSTS))
    reply = browser.post("/imports/preview", **filled_in(reply, column_0_2="comment_count"))
    assert [filled_in(reply)[f"column.0.{place}"] for place in (2, 3)] == ["comment_count", ""]
    twice = filled_in(reply, column_0_2="like_count", column_0_3="like_count")
    assert "Two columns" in text_of(browser.post("/imports/confirm", status=400, **twice))
    browser.post("/imports/confirm", **filled_in(reply, product_0="장우산"))
    assert list_imports(workspace)[0]["product"] == "장우산"


def test_a_doubt_is_asked_and_the_menus_settle_it(browser):
    reply = preview(browser, ("a.csv", "별점,본문,리뷰 내용\n5,하나,둘\n"))
    assert "could each be the text" in text_of(reply) and not parsed(reply).css("#confirm")
    reply = browser.post("/imports/preview", **filled_in(reply, column_0_2="text"))
    assert parsed(reply).css("#confirm") and not parsed(reply).css("[role=alert]")


def test_a_table_of_no_known_kind_is_shown_and_asked_about(browser):
    reply = preview(browser, ("a.csv", "5,좋아요\n4,괜찮아요\n"), ("b.csv", "가,나\n1,2\n"))
    assert "Choose the kind of file" in text_of(reply, "#file-1")
    reply = browser.post("/imports/preview", **filled_in(reply, kind_0="reviews", headerless_0="data"))
    reply = browser.post("/imports/preview", **filled_in(reply, column_0_0="rating", column_0_1="text"))
    assert "Rows to add 2" in text_of(reply) and "1 of 2 files" in text_of(reply)


def test_one_posts_comments_are_asked_for_their_post(browser):
    reply = preview(browser, ("a.csv", "닉네임,댓글 내용\n가,잘 봤어요\n"))
    assert "which post" in text_of(reply)
    reply = browser.post("/imports/preview", **filled_in(reply, post_0="어느 글"))
    assert parsed(reply).css("[role=alert]") and filled_in(reply)["post.0"] == "어느 글"
    assert "Rows to add 1" in text_of(browser.post("/imports/preview", **filled_in(reply, post_0=f"{URL}1")))


def test_files_of_several_kinds_go_in_together(browser, workspace):
    files = (
        ("a.zip", zipped({"우산.csv": POSTS, "b.csv": POSTS})),
        ("c.csv", "별점,리뷰\n5,좋아요\n"),
        ("d", "%PDF"),
    )
    reply = preview(browser, *files)
    assert "Rows to add 2 Rows to change 0 Already stored 2" in text_of(reply, "#file-0")
    assert "a PDF" in text_of(browser.post("/imports/confirm", **filled_in(reply)))
    assert [entry["kind"] for entry in list_imports(workspace)] == ["reviews", "posts", "posts"]


def test_a_pending_upload_is_private_and_is_dropped(browser, workspace):
    form = filled_in(preview(browser, ("주문.csv", ORDERS)))
    assert not any("김손님".encode() in path.read_bytes() for path in workspace.home.rglob("*.*"))
    for other, ticket in ((Browser(workspace, "other"), form["ticket"]), (browser, "guess")):
        assert "no longer held" in text_of(other.post("/imports/confirm", status=400, ticket=ticket))
    browser.post("/imports/cancel", **form, back="/ipsomun//elsewhere")
    assert held(workspace) == []
    form = filled_in(preview(browser, ("주문.csv", ORDERS)))
    with workspace.warehouse.write() as connection:
        connection.execute(pending_uploads.update().values(held_at=now() - timedelta(hours=2)))
    assert "no longer held" in text_of(browser.post("/imports/confirm", status=400, **form))
    tidy_warehouse(workspace)
    assert held(workspace) == []


def test_uploading_in_a_browser(workspace, tmp_path):
    host = StandInHost()
    with served(workspace, host) as address, chromium(tmp_path) as browser:
        marketer = Marketer(browser, tmp_path)
        browser.get(f"{address}/products")
        browser.add_cookie({"name": "user", "value": "admin"})

        def upload(name, content):
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode("cp949"))
            browser.get(f"{address}/products")
            marketer.type(files=tmp_path / name)
            marketer.see("#import").click()
            marketer.see(".upload")

        def choose(name, words):
            browser.execute_script("window.isOld = true")
            Select(marketer.see(f"[name='{name}']")).select_by_visible_text(words)
            marketer.wait(lambda: browser.execute_script("return !window.isOld"), "the new preview")
            marketer.see(".decide")

        upload("안내.docx", zipped({"word/document.xml": ""}))
        assert "워드 문서" in marketer.read("[role=alert]")[0] and held(workspace) == []

        upload("주문.csv", ORDERS)
        choose("kind.0", "쇼핑몰 리뷰")
        assert "주문 내역" in marketer.read("[role=alert]")[0] and marketer.read("#confirm") == []
        marketer.go("#cancel")

        upload("우산_정리본_마감 2072-01-31.csv", POSTS)
        assert marketer.read(".stats dd") == ["우산", "2", "0", "0", "1"]
        choose("column.0.2", "공감 수")
        twice = "arguments[0].click(); setTimeout(() => arguments[0].click(), 20)"
        browser.execute_script(twice, marketer.see("#confirm"))
        marketer.see("#account")
        assert marketer.read("#account td") == ["3", "2", "0", "0", "1"]
        assert (likes(workspace), len(list_imports(workspace))) == ([7, 8], 1)
        marketer.go("#rank")
        host.task_states = [("publish_ranking", "success")]
        host.finish("success")
        browser.refresh()
        assert "product=%EC%9A%B0%EC%82%B0" in marketer.see("#result").get_attribute("href")

        upload("우산 둘째.csv", POSTS.replace(",7,", ",30,"))
        assert marketer.read(".stats dd") == ["우산", "0", "1", "1", "1"]
