"""What a product's campaigns have due."""

from datetime import date, timedelta

from ipsomun.campaigns.board import board_rows
from ipsomun.campaigns.store import Campaign
from ipsomun.market.digest.news import Detail, Findings, News
from ipsomun.workspace import Workspace
from scoring.notes import Note

AHEAD = timedelta(days=7)


def due_findings(workspace: Workspace, campaigns: list[Campaign], today: date) -> Findings:
    """As the boards stand today, whatever the week."""
    found = Findings()
    for campaign in campaigns:
        lines = board_rows(workspace, campaign.name, today)
        tasks = [(day, line) for line in lines if (day := line["due_on"]) and day <= today + AHEAD]
        details = [
            Detail(
                Note("digest.task", who=line["nickname"] or line["blog_id"], task=line["task"], day=str(day))
            )
            for day, line in sorted(tasks, key=lambda task: task[0])
        ]
        if details:
            due = sum(day <= today for day, _ in tasks)
            text = Note("digest.due", campaign=campaign.name, due=due, soon=len(tasks) - due)
            found.news.append(News("due", text, details, campaign=campaign.name))
    return found
