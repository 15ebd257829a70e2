"""The three Korean text models, which differ only in their weights and in how they are measured."""

from scoring.classifiers.model import TextModel, adapt
from scoring.classifiers.recipe import Recipe
from scoring.classifiers.storage import WEIGHTS

COMMENT = Recipe(WEIGHTS / "comment.npz", "macro_f1", TextModel.from_arrays, adapt)
SENTIMENT = Recipe(WEIGHTS / "sentiment.npz", "accuracy", TextModel.from_arrays, adapt)
OBJECTIVITY = Recipe(WEIGHTS / "objectivity.npz", "macro_f1", TextModel.from_arrays, adapt)
