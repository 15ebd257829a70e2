import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scoring.text.morphemes import tokenise
from scoring.text.terms import PACKED_TERM, pack_terms, term_id
from scoring.text.user_dictionary import compile_user_words
from tests.refusals import refusal

texts = st.lists(
    st.text(st.sampled_from("우산이 예뻤어요.\n\u200b\x00\x1f\x1eㅋ😀a3") | st.characters(), max_size=30),
    max_size=4,
)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("우산을 샀어요ㅎㅎ 무게는 3.5kg입니다.", ["우산을 샀어요ㅎㅎ", "무게는 3.5kg입니다."]),
        ("오늘 도착했어요색깔이 예쁩니다", ["오늘 도착했어요", "색깔이 예쁩니다"]),
        ("오늘은 새로 산\n우산을 소개합니다", ["오늘은 새로 산 우산을 소개합니다"]),
        ("준비물\u200b가위와 풀", ["준비물", "가위와 풀"]),
    ],
)
def test_sentences_end_where_a_reader_would_stop(text, sentences):
    assert tokenise([text]).sentences() == sentences


def test_terms_are_dictionary_forms_and_nothing_is_lost_after_nul():
    packed, empty = pack_terms(tokenise(["우산이 예뻤다\x00 우산은 예쁘다", ""]))
    assert dict(np.frombuffer(packed, PACKED_TERM).tolist()) == {term_id("우산"): 2, term_id("예쁘다"): 2}
    assert empty == b""


@given(texts)
@example(["0?", ":0"])
def test_a_text_reads_the_same_alone_and_in_a_batch(batch):
    together, alone = tokenise(batch), [tokenise([text]) for text in batch]
    assert pack_terms(together) == [pack_terms(tokens)[0] for tokens in alone]
    assert together.sentences() == [sentence for tokens in alone for sentence in tokens.sentences()]


def test_a_users_word_stays_whole(tmp_path):
    dictionary = compile_user_words(["내돈내산"], tmp_path)
    assert tokenise(["내돈내산 후기"]).morphemes(0)[0].surface != "내돈내산"
    assert tokenise(["내돈내산 후기"], dictionary).morphemes(0)[0].surface == "내돈내산"
    with refusal("single words"):
        compile_user_words(["a,b"], tmp_path)
