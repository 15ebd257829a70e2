"""Posts and blogs that seem deleted or closed. A site that is broken can make all of them seem so."""

from collections import defaultdict

from crawlers.engine.readings import Harvest
from crawlers.engine.replies import Steps
from crawlers.records.crawl import MANY_WITH_NO_ANSWER


class Closures:
    """Each source's marks wait for the end of the crawl."""

    def __init__(self) -> None:
        self._marks: dict[str, list[Harvest]] = defaultdict(list)
        self._answering: set[str] = set()

    def note_closed(self, source: str, mark: Harvest) -> None:
        self._marks[source].append(mark)

    def note_open(self, source: str) -> None:
        self._answering.add(source)

    def believed(self) -> Steps[None]:
        """The others are not stored, so the next crawl asks again."""
        for source, marks in self._marks.items():
            if source in self._answering or len(marks) < MANY_WITH_NO_ANSWER:
                yield from marks
