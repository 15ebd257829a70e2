"""All of the checks, in the order in which they matter."""

from dataclasses import dataclass, fields

import sqlalchemy as sa

from crawlers.records.crawl import KeptPage
from ipsomun.operations.doctor.bundle import MOST_PAGES, bundle_bytes
from ipsomun.operations.doctor.checks import Check, machine_checks, notice_checks
from ipsomun.operations.doctor.sources import Probe, probe_sources, source_checks
from ipsomun.operations.nightly import has_posts, is_watching
from ipsomun.warehouse.tables.crawls import kept_pages
from ipsomun.workspace import Workspace


@dataclass(frozen=True)
class Examination:
    checks: list[Check]
    probe: Probe

    @property
    def blockers(self) -> list[Check]:
        return [check for check in self.checks if check.weight == "stops"]

    @property
    def do_notices_fail(self) -> bool:
        return any((check.item, check.state) == ("notices", "failed") for check in self.checks)


def examine(workspace: Workspace, *, sources: bool = True, send_notice: bool = False) -> Examination:
    checks = [*machine_checks(workspace), *notice_checks(workspace, send=send_notice)]
    probe = probe_sources(workspace) if sources else Probe()
    if sources:
        # Someone who ranks only files needs no source.
        checks += source_checks(probe, is_crawl_needed=is_watching(workspace) or not has_posts(workspace))
    return Examination(checks, probe)


def bundle_of(workspace: Workspace, probe: Probe) -> bytes:
    """With the pages that earlier crawls could not read, too."""
    columns = [kept_pages.c[field.name] for field in fields(KeptPage)]
    latest = sa.select(*columns).order_by(kept_pages.c.observed_at.desc()).limit(MOST_PAGES)
    return bundle_bytes(
        probe.reports, [*probe.misread, *(KeptPage(**row) for row in workspace.warehouse.rows(latest))]
    )
