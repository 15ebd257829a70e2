"""Telling the team when a hired post drops out."""

from datetime import date, timedelta

from ipsomun.campaigns.store import all_campaigns
from ipsomun.market.notices import send_once
from ipsomun.market.positions.phrases import is_running
from ipsomun.market.positions.tracks import campaign_tracks
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.text.normalise import content_key

NEWS_FOR = timedelta(days=7)


def notify_falls(workspace: Workspace, today: date | None = None) -> int:
    """Send one notice of the recent falls that have not been told, and count them."""
    today, falls = today or now().date(), {}
    with workspace.warehouse.read() as connection:
        for campaign in (each for each in all_campaigns(connection) if is_running(each, today)):
            for track in campaign_tracks(connection, campaign):
                if (fall := track.fall) and today - fall.after.day <= NEWS_FOR:
                    identity = " ".join((*track.post.key, *track.search, fall.after.day.isoformat()))
                    falls[f"fall {content_key(identity):x}"] = track.fall_text(fall)

    def compose(subjects: list[str]) -> tuple[Note, Note]:
        text = Note("positions.alert.text", lines=[falls[subject] for subject in subjects])
        return Note("positions.alert.subject", count=len(subjects)), text

    return len(send_once(workspace, falls, compose)) if falls else 0
