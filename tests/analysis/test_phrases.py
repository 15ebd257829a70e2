import pytest

from scoring.text.phrases import find_phrases


@pytest.mark.parametrize(
    ("phrases", "text", "found"),
    [
        (["애경"], "연애 경험을 적어요", []),
        (["애경"], "애 경험이 많아요", []),
        (["애경"], "애경의 세제와 애경산업", ["애경", "애경"]),
        (["선크림"], "선 크림을 샀어요. 톤업선크림", ["선크림", "선크림"]),
        (["선 크림"], "선크림", ["선 크림"]),
        (["캡슐 세제"], "캡슐세제, 캡슐\u200b세제, 캡 슐 세 제", ["캡슐 세제"] * 3),
        (["세제", "캡슐세제"], "캡슐 세제는 좋은 세제", ["캡슐세제", "세제"]),
        (["Lush", "LG"], "blush, ＬＵＳＨ, algae, lg전자", ["Lush", "LG"]),
        (["a+b"], "aab a+b", ["a+b"]),
        (["", " "], "아무 글", []),
        (["우산"], "", []),
    ],
)
def test_a_phrase_is_found_where_it_is_meant(phrases, text, found):
    assert find_phrases(phrases, text) == found
