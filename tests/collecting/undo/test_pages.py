from ipsomun.collecting.import_log import list_imports
from ipsomun.collecting.imports import import_files
from ipsomun.products.watch_list import list_products
from tests.web.hosting import Browser, parsed


def test_an_import_is_listed_and_undone_once_after_a_question(workspace, tmp_path):
    (path := tmp_path / "<b>우산.csv").write_text(
        "주소,본문\nhttps://blog.naver.com/kim/220000000001,우산 후기\n"
    )
    import_files(workspace, "posts", [path], "우산", user="kim")
    browser = Browser(workspace, language="ko")
    assert "<b>우산.csv" in parsed(browser.get("/imports")).css_first("#imports tbody").text()
    assert parsed(browser.get("/imports/undo", id=1)).css("#undo")
    assert len(list_products(workspace)) == 1
    for _click in range(2):
        assert "되돌렸습니다" in browser.post("/imports/undo", id=1).text
    assert list_products(workspace) == []
    assert [(each["imported_by"], each["undone_by"]) for each in list_imports(workspace)] == [
        ("kim", "admin")
    ]
