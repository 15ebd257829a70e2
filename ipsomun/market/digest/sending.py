"""The digest as text, and its weekly notice."""

from ipsomun.market.digest.digests import Digest, all_digests
from ipsomun.market.digest.news import Week
from ipsomun.market.digest.opinion_news import read_new_opinions
from ipsomun.market.notices import send_once, unsent
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.notes import Note


def digest_lines(digest: Digest, most_details: int = 0) -> list[Note]:
    lines = [Note("digest.line.product", product=digest.product, verdict=digest.verdict)]
    for news in digest.news:
        lines.append(Note("digest.line.news", text=news.text))
        lines += [Note("digest.line.detail", text=detail.text) for detail in news.details[:most_details]]
        if most_details and (rest := news.details[most_details:]):
            lines.append(Note("digest.line.detail", text=Note("digest.more", count=len(rest))))
    if digest.gaps:
        lines.append(Note("digest.line.gaps", gaps=digest.gaps))
    return lines


def send_digest(workspace: Workspace) -> bool:
    """Send last week's, from Monday to Sunday, unless it has gone out. Says whether it went out now."""
    week, channels = Week.last_finished(now().date()), workspace.settings.notices
    subject = f"digest {week.until}"
    if not (channels.webhook_url or channels.email_to) or not unsent(workspace, [subject]):
        return False
    read_new_opinions(workspace)
    # A chat service cuts a long message, so news comes first.
    digests = sorted(all_digests(workspace, week), key=lambda digest: not digest.news)
    heading = Note("digest.title", since=week.since.isoformat(), until=week.until.isoformat())
    text = Note("digest.notice", lines=[line for digest in digests for line in digest_lines(digest)])
    return bool(digests and send_once(workspace, [subject], lambda _: (heading, text)))
