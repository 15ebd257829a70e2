"""Importing sales into a campaign, and clearing them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ipsomun.campaigns.store import find_campaign
from ipsomun.collecting.preview.understanding import Reading, Understood, import_as_understood
from ipsomun.errors import UserError
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.bulk import delete_by_key
from ipsomun.warehouse.campaigns.order_sums import as_report, read_orders, refresh_order_sums
from ipsomun.warehouse.outcomes import read_hires, read_totals
from ipsomun.warehouse.tables.outcomes import fact_outcomes
from ipsomun.workspace import Workspace
from scoring.campaigns.attribution import Attribution
from scoring.campaigns.counting import Report


def import_sales(
    workspace: Workspace,
    name: str,
    files: Sequence[Path | tuple[Path, Reading]],
    wording: Wording | None = None,
    user: str | None = None,
    dry_run: bool = False,
) -> list[Understood]:
    """As `import outcomes`, but a row that names only a blogger is taken to be of this campaign."""
    with workspace.warehouse.read() as connection:
        code = find_campaign(connection, name).code
    said = [(each, Reading()) if isinstance(each, Path) else each for each in files]
    readings = [(path, replace(reading, kind="outcomes", product=code)) for path, reading in said]
    return import_as_understood(workspace, readings, wording, user, dry_run)


def require_readable(workspace: Workspace, name: str, files: Sequence[tuple[Path, Reading]]) -> None:
    """Before sales are cleared to make room for these files."""
    for file in import_sales(workspace, name, files, dry_run=True):
        errors = [report.error for report in file.reports if report.error]
        if errors or not file.is_importable:
            raise UserError("campaigns.report.not_cleared", file=file.path.name, causes=errors)


def clear_sales(workspace: Workspace, name: str, *, dry_run: bool = False) -> int:
    """Delete the rows that the campaign counts, and those imported into it that no campaign counts."""
    with workspace.warehouse.write() as connection:
        code, totals = find_campaign(connection, name).code, read_totals(connection)
        attribution = Attribution(read_hires(connection), list(totals.values()))

        def is_ours(report: Report) -> bool:
            owner = attribution.credit(report).code
            return owner == code if owner else report["labels"] == (code,)

        ids = [outcome_id for outcome_id, report in totals.items() if is_ours(report)]
        for order in read_orders(connection):
            if is_ours(as_report([order])):
                ids += [line.outcome_id for line in order.lines]
        if not dry_run:
            delete_by_key(connection, fact_outcomes, [(outcome_id,) for outcome_id in ids])
    refresh_order_sums(workspace.warehouse)
    return len(ids)
