"""The exported LSTM against the Keras model, and against weights and answers of release 0.1."""

import io
import os

import numpy as np
import pytest

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.models import trained_models
from scoring.classifiers.catalogue import find_entry
from scoring.classifiers.lstm import Lstm, session
from scoring.classifiers.model import read
from scoring.classifiers.promotion import reference_examples
from scoring.classifiers.storage import unpack, version_of
from scoring.classifiers.vocabulary import input_rows, padded

pytestmark = pytest.mark.filterwarnings("ignore:Layer .* was passed an input with a mask")

WITH_AN_LSTM = [("comment", "ko"), ("sentiment", "ko"), ("sentiment", "zh")]
EXAMPLES = reference_examples(find_entry("sentiment"))
TEXTS = {
    "ko": ["색은 예쁜데 좀 무겁네요", "그냥 그래요", "오늘 저도 해 봤어요"],
    "zh": ["还可以吧", "味道一般，送得很快", "有点贵"],
}
RELEASED_ANSWERS = {
    ("comment", "ko"): [0.9925, 0.147, 0.4091],
    ("sentiment", "ko"): [0.2466, 0.0023, 0.9739],
    ("sentiment", "zh"): [0.7701, 0.3633, 0.2474],
}


def shipped_arrays(name, language):
    return unpack(find_entry(name, language).recipe.weights.read_bytes())


def promoted_blob(name, language):
    """As the release stores weights. Every LSTM array has moved, and the vocabulary is smaller."""
    arrays = shipped_arrays(name, language)
    for key, array in arrays.items():
        if key.startswith("lstm_") and array.dtype == np.float32:
            arrays[key] = array * np.float32(0.9)
    arrays["lstm_word_keys"] = arrays["lstm_word_keys"][:-100]
    arrays["lstm_word_vectors"] = arrays["lstm_word_vectors"][:-100]
    blob = io.BytesIO()
    np.savez_compressed(blob, **arrays)
    return blob.getvalue()


@pytest.mark.parametrize(("name", "language"), WITH_AN_LSTM)
def test_the_export_gives_what_keras_does(name, language):
    from scoring.classifiers.network import keras_model

    lstm = Lstm.from_arrays(shipped_arrays(name, language))
    _, tokens = read([*EXAMPLES.texts, "정말 좋아요. " * 100])
    rows = input_rows(tokens.vocabulary, lstm.weights["word_keys"])
    by_keras = keras_model(lstm)(padded(rows, tokens, np.arange(len(tokens)))).numpy()[:, 0]
    assert lstm.logits(tokens) == pytest.approx(by_keras, abs=1e-4)


@pytest.mark.parametrize(("name", "language"), WITH_AN_LSTM)
def test_a_model_that_the_release_promoted_gives_its_answers(cli, workspace, tmp_path, name, language):
    weights, reason = promoted_blob(name, language), "It scores higher on the corpus's test sets."
    row = {
        "model": name,
        "language": language,
        "number": 1,
        "version": version_of(weights),
        "state": "promoted",
        "trained_at": now(),
        "trial": {"measure": "accuracy", "is_promoted": True, "reason": reason},
        "weights": weights,
    }
    with workspace.warehouse.write() as connection:
        insert_rows(connection, trained_models, [row])
    (tmp_path / "texts.tsv").write_text("\n".join(["text", *TEXTS[language]]), "utf-8")
    options = ("--language", language, "--format", "jsonl")
    answers = [row["probability"] for row in cli("label", name, tmp_path / "texts.tsv", *options).rows]
    assert answers == pytest.approx(RELEASED_ANSWERS[name, language], abs=0.002)
    assert cli("model", "list", name, *options).rows[1]["reason"] == reason


def test_an_lstm_learns_and_the_same_seed_gives_the_same_weights():
    from research.models.pretraining import new_lstm
    from scoring.classifiers.lstm_training import Schedule, fit_lstm

    _, tokens = read(EXAMPLES.texts)
    blank = new_lstm(np.array([1], np.uint32), np.zeros((2, 48), np.float32), units=64)
    first, second = (fit_lstm(blank, tokens, EXAMPLES.labels, 1, Schedule(25, 64, 0.03)) for _ in range(2))
    assert np.mean((first.logits(tokens) > 0) == EXAMPLES.labels) > 0.9
    assert first.logits(tokens).tolist() == second.logits(tokens).tolist()


def test_the_runtime_is_told_to_report_nothing(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    session.__wrapped__(Lstm.from_arrays(shipped_arrays("comment", "ko")).graph)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
