"""What each of a user's own texts praises and complains of."""

from collections.abc import Sequence

from ipsomun.analysis.workers import worker_pool
from ipsomun.market.topics.readings import FEWEST_TEXTS_TO_SHARE, seldom_collecting
from ipsomun.messages.wording import Wording
from ipsomun.models.labelling import SCRIPTS, Said, labelled_rows
from ipsomun.models.text_files import TextFile
from ipsomun.warehouse.bulk import batched
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.subjects.topics.mentions import Mention, find_mentions
from scoring.subjects.topics.opinions import Reading
from scoring.subjects.topics.own_topics import find_own_topics
from scoring.subjects.topics.reading import read_texts
from scoring.text.morphemes import LONGEST_TEXT
from scoring.text.normalise import readable

TEXTS_PER_JOB = 2_000


@seldom_collecting()
def label_topics(
    workspace: Workspace, file: TextFile, wording: Wording, *, in_words: bool = False
) -> list[dict[str, object]]:
    """The file's rows in order, each with its `topics`. The file's texts count as one category."""

    def answers(texts: Sequence[str]) -> list[Said]:
        readings = _readings(texts, workspace.settings.analysis.shards)
        found = find_mentions(texts, readings, find_own_topics(readings))
        return [({"topics": shown(own)}, _doubt(text)) for text, own in zip(texts, found, strict=True)]

    def shown(mentions: list[Mention]) -> object:
        if not in_words:
            return [{"topic": m.topic, "polarity": m.polarity, "quote": m.quote} for m in mentions]
        verdicts = (
            f"{wording.term('topics.topic', m.topic)} ({wording(f'topics.polarity.{m.polarity}')})"
            for m in mentions
        )
        return ", ".join(dict.fromkeys(verdicts))

    return labelled_rows(file, ["topics"], answers, wording)


def _readings(texts: Sequence[str], processes: int) -> list[Reading]:
    if processes < 2 or len(texts) < FEWEST_TEXTS_TO_SHARE:
        return read_texts(texts)
    with worker_pool(processes) as pool:
        return [each for part in pool.map(read_texts, batched(texts, TEXTS_PER_JOB)) for each in part]


def _doubt(text: str) -> Note | None:
    if not readable(text):
        return Note("models.note.empty")
    if not SCRIPTS["ko"].search(readable(text)):
        return Note("models.note.only_korean")
    return Note("models.note.cut", most=LONGEST_TEXT) if len(text) > LONGEST_TEXT else None
