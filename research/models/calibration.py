"""The last step of training a text model."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from scoring.classifiers.model import TextModel, read
from scoring.classifiers.recipe import Examples


def calibrated(model: TextModel, validation: Examples) -> TextModel:
    """With its two halves weighted, and shifted, so that probabilities match how often they come true."""
    texts, tokens = read(validation.texts)
    halves = [
        replace(model, lstm=None).logits(texts, tokens),
        *([model.lstm.logits(tokens)] if model.lstm else []),
    ]
    blend = LogisticRegression().fit(np.column_stack(halves), validation.labels)
    slopes = blend.coef_[0].tolist()
    return replace(
        model,
        ngrams=model.ngrams.scaled(slopes[0], float(blend.intercept_[0])),
        lstm=model.lstm and model.lstm.scaled(slopes[1]),
        aside=model.aside and (model.aside[0], model.aside[1].scaled(slopes[0])),
    )
