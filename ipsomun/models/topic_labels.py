"""What each of a user's own texts praises and complains of."""

from collections.abc import Sequence

from ipsomun.messages.wording import Wording
from ipsomun.models.labelling import SCRIPTS, Said, labelled_rows
from ipsomun.models.text_files import TextFile
from scoring.notes import Note
from scoring.subjects.topics.mentions import find_mentions
from scoring.subjects.topics.own_topics import find_own_topics
from scoring.subjects.topics.reading import read_texts
from scoring.text.morphemes import LONGEST_TEXT
from scoring.text.normalise import readable


def label_topics(file: TextFile, wording: Wording) -> list[dict[str, object]]:
    """The file's rows in order, each with its `topics`. The file's texts count as one category."""

    def answers(texts: Sequence[str]) -> list[Said]:
        readings = read_texts(texts)
        found = find_mentions(texts, readings, find_own_topics(readings))
        return [
            (
                {"topics": [{"topic": m.topic, "polarity": m.polarity, "quote": m.quote} for m in own]},
                _doubt(text),
            )
            for text, own in zip(texts, found, strict=True)
        ]

    return labelled_rows(file, ["topics"], answers, wording)


def _doubt(text: str) -> Note | None:
    if not readable(text):
        return Note("models.note.empty")
    if not SCRIPTS["ko"].search(readable(text)):
        return Note("models.note.only_korean")
    return Note("models.note.cut", most=LONGEST_TEXT) if len(text) > LONGEST_TEXT else None
