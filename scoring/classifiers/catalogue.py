"""The models that users can name. Importing this loads none of them."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from scoring.errors import ScoringError

if TYPE_CHECKING:
    from scoring.classifiers.recipe import Recipe


@dataclass(frozen=True)
class Entry:
    name: str
    language: str
    labels: tuple[str, ...]
    """Probabilities are of the first."""
    recipe_name: str | None = None
    """Where its `Recipe` is, as `module:NAME`. A model with none is a set of rules."""

    @property
    def is_trained(self) -> bool:
        return self.recipe_name is not None

    @property
    def title(self) -> str:
        return self.name if self.language == "ko" else f"{self.name} ({self.language})"

    @property
    def recipe(self) -> "Recipe":
        if self.recipe_name is None:
            trained = [entry.title for entry in ENTRIES if entry.is_trained]
            raise ScoringError("models.has_no_weights", model=self.title, trained=trained)
        return resolve_name(self.recipe_name)


_POLARITIES = ("positive", "negative")
_VERDICTS = ("sponsored", "affiliate", "self_paid", "none_found", "unknown")
ENTRIES = (
    Entry("comment", "ko", ("real", "fake"), "scoring.classifiers.korean:COMMENT"),
    Entry("sentiment", "ko", _POLARITIES, "scoring.classifiers.korean:SENTIMENT"),
    Entry("sentiment", "zh", _POLARITIES, "scoring.consumers.chinese_sentiment:RECIPE"),
    Entry("sentiment", "en", _POLARITIES),
    Entry("objectivity", "ko", ("objective", "subjective"), "scoring.classifiers.korean:OBJECTIVITY"),
    Entry("disclosure", "ko", _VERDICTS),
    Entry("ad-likeness", "ko", ("ad_like", "direct"), "scoring.sponsorship.ad_likeness:RECIPE"),
)
NAMES = tuple(dict.fromkeys(entry.name for entry in ENTRIES))


def find_entry(name: str, language: str = "ko") -> Entry:
    named = {entry.language: entry for entry in ENTRIES if entry.name == name.lower().replace("_", "-")}
    if not named:
        raise ScoringError("models.unknown_model", name=name, choices=list(NAMES))
    if language.lower() not in named:
        raise ScoringError("models.unread_language", name=name, language=language, choices=list(named))
    return named[language.lower()]
