"""A stored file, saved again by Excel as a Korean CSV."""

import pytest

from ipsomun.warehouse.tables import blog_views
from ipsomun.warehouse.tables.shop import fact_reviews

TEXT = "🌺한줄 평\u200b향이 좋아요 ♡😀 또 살까요?"
FILES = {
    "posts": (blog_views.posts, f"blog_id,log_no,title,text\nwriter,1,우산☔ 후기,{TEXT}\n"),
    "comments": (blog_views.comments, f"blog_id,log_no,text\nwriter,1,{TEXT}\n"),
    "reviews": (fact_reviews, f"상품명,별점,작성일,리뷰 내용\n우산,5,2024-03-01,{TEXT}\n"),
}


@pytest.mark.parametrize("kind", FILES)
def test_question_marks_neither_replace_nor_double_a_text(database, cli, stored, tmp_path, kind):
    (table, content), path = FILES[kind], tmp_path / "rows.csv"

    def texts_after(written):
        path.write_bytes(written)
        assert cli("import", kind, path).code == 0
        return [text for (text,) in stored(table, "text")]

    [whole] = texts_after(content.encode())
    assert "🌺" in whole
    assert texts_after(content.encode("cp949", "replace")) == [whole]
    edited = content.replace("좋아요", "싫어요").encode("cp949", "replace")
    assert any("싫어요" in text for text in texts_after(edited))
