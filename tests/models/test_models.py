"""The shipped models, and the parts that they are made of."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ipsomun.models.versions import active_model
from scoring.classifiers.catalogue import ENTRIES, find_entry
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.measures import calibration_error
from scoring.classifiers.model import TextModel
from scoring.classifiers.ngrams import ngram_matrix
from scoring.classifiers.product_kind import suggest_is_it
from scoring.classifiers.promotion import reference_examples
from scoring.classifiers.storage import WEIGHTS, pack, unpack
from scoring.classifiers.vocabulary import word_key
from scoring.text.morphemes import tokenise

KOREAN = ("comment", "sentiment", "objectivity")
ODD_TEXTS = ["", " ", "😀😀", "hello there", "很好", "\x00", "\ud800", "ㅋ" * 50_000, "정말 좋아요. " * 5_000]
TEXTS = [*reference_examples(find_entry("comment")).texts, *reference_examples(find_entry("sentiment")).texts]


def shipped(name):
    return TextModel.from_arrays(unpack(find_entry(name).recipe.weights.read_bytes()))


@pytest.mark.parametrize("name", KOREAN)
def test_plain_cases_are_labelled_rightly(workspace, name):
    examples = reference_examples(find_entry(name))
    found = active_model(workspace, name).probabilities(examples.texts) >= 0.5
    assert np.mean(found == examples.labels) >= 0.9


@pytest.mark.parametrize("name", KOREAN)
def test_a_probability_does_not_depend_on_the_batch(name):
    model, texts = shipped(name), TEXTS + ODD_TEXTS
    together = model.probabilities(texts).tolist()
    assert together == [model.probabilities([text])[0] for text in texts]
    assert together == model.probabilities(TEXTS * 7 + texts[::-1]).tolist()[: -len(texts) - 1 : -1]
    assert all(0 <= probability <= 1 for probability in together)
    assert len(model.probabilities([])) == 0


def test_sentences_of_a_post_get_what_they_would_alone():
    model, sentences = shipped("objectivity"), ["무게는 120g입니다.", "색이 정말 예뻐서 마음에 들어요."]
    in_post = model.sentence_probabilities(tokenise([" ".join(sentences), ""]))
    assert in_post.tolist() == model.probabilities(sentences).tolist()
    assert in_post[0] > 0.5 > in_post[1]


def test_weights_are_small_and_hold_no_words():
    assert sum(entry.recipe.weights.stat().st_size for entry in ENTRIES if entry.is_trained) < 25_000_000
    for path in WEIGHTS.glob("*.npz"):
        spelt = [name for name, array in unpack(path.read_bytes()).items() if array.dtype.kind not in "iuf"]
        assert all(name.endswith("_orders") for name in spelt)


@pytest.mark.parametrize(("one", "other"), [("김철수", "박영희"), ("01012345678", "4821"), ("minsu", "jiho")])
def test_a_vocabulary_cannot_tell_names_or_numbers_apart(one, other):
    assert len({word_key(morpheme) for morpheme in tokenise([one, other]).vocabulary}) == 1


@given(st.lists(st.text("가나다ab ", max_size=8), max_size=6))
def test_each_row_has_the_ngrams_of_its_own_text(texts):
    matrix = ngram_matrix({"character": (1, 2, 3)}, 24, texts, None)
    spaced = [f" {' '.join(text.split())} " for text in texts]
    expected = [
        len({text[i : i + n] for n in (1, 2, 3) for i in range(len(text) - n + 1)}) for text in spaced
    ]
    assert np.diff(matrix.indptr).tolist() == expected


def test_fine_tuning_leaves_other_words_alone_and_survives_storage():
    blank = NgramModel.blank({"character": (2,)}, bits=16)
    first = blank.fitted(blank.features(["좋다", "싫다"] * 5, None), np.array([1, 0] * 5))
    tuned = first.fitted(first.features(["최고", "별로"] * 5, None), np.array([1, 0] * 5))
    stored = NgramModel.from_arrays(unpack(pack(tuned.to_arrays())))
    assert (stored.logits(["좋다", "싫다", "최고", "별로"], None) > 0).tolist() == [True, False, True, False]


def test_calibration_error_is_the_gap_between_promise_and_outcome():
    labels = np.array([1, 1, 1, 0])
    assert calibration_error(labels, np.full(4, 0.75)) == 0
    assert calibration_error(labels, np.full(4, 1.0)) == 0.25


@pytest.mark.parametrize(
    ("name", "description", "posts", "is_it"),
    [
        ("레이저 거리 측정기", None, [], True),
        ("노트북 파우치", None, [], False),
        ("제로 2W", "작은 컴퓨터", [], True),
        ("제로 2W", None, ["센서 전압 측정", "펌웨어 설정과 호환"], True),
        ("몽글이", None, ["귀여운 선물", "감성 인테리어 취미"], False),
        ("몽글이", None, [], None),
    ],
)
def test_suggesting_whether_a_product_is_it(name, description, posts, is_it):
    assert suggest_is_it(name, description, posts).is_it is is_it
