"""The models that users can name. Importing this loads none of them."""

import importlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scoring.errors import ScoringError

if TYPE_CHECKING:
    from scoring.classifiers.recipe import Recipe


@dataclass(frozen=True)
class Entry:
    name: str
    language: str
    labels: tuple[str, ...]
    """Probabilities are of the first."""
    module: str
    is_trained: bool = True
    """A trained model's module has a `RECIPE`. The others are rules."""

    @property
    def title(self) -> str:
        return self.name if self.language == "ko" else f"{self.name} ({self.language})"

    @property
    def code(self) -> Any:
        return importlib.import_module(self.module)

    @property
    def recipe(self) -> "Recipe":
        if not self.is_trained:
            trained = ", ".join(entry.title for entry in ENTRIES if entry.is_trained)
            raise ScoringError(
                f"{self.title} is a set of rules and has no weights. These are trained: {trained}."
            )
        return self.code.RECIPE


_POLARITIES = ("positive", "negative")
_VERDICTS = ("sponsored", "affiliate", "self_paid", "none_found", "unknown")
ENTRIES = (
    Entry("comment", "ko", ("real", "fake"), "scoring.classifiers.comment"),
    Entry("sentiment", "ko", _POLARITIES, "scoring.classifiers.sentiment"),
    Entry("sentiment", "zh", _POLARITIES, "scoring.consumers.chinese_sentiment"),
    Entry("sentiment", "en", _POLARITIES, "scoring.consumers.english_sentiment", is_trained=False),
    Entry("objectivity", "ko", ("objective", "subjective"), "scoring.classifiers.objectivity"),
    Entry("disclosure", "ko", _VERDICTS, "scoring.sponsorship.labelling", is_trained=False),
    Entry("ad-likeness", "ko", ("ad_like", "direct"), "scoring.sponsorship.ad_likeness"),
)
NAMES = tuple(dict.fromkeys(entry.name for entry in ENTRIES))


def find_entry(name: str, language: str = "ko") -> Entry:
    named = {entry.language: entry for entry in ENTRIES if entry.name == name.lower().replace("_", "-")}
    if not named:
        raise ScoringError(f"There is no model named {name}. Choose from {', '.join(NAMES)}.")
    if language.lower() not in named:
        raise ScoringError(f"{name} does not read {language}. Give --language {' or '.join(named)}.")
    return named[language.lower()]
