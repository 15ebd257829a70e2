"""How far a vetting has come. Its scores arrive together at the end, so the blogs read are what shows it."""

from datetime import datetime

import sqlalchemy as sa

from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.warehouse.tables.campaigns import campaign_applicants
from ipsomun.workspace import Workspace


def applicants_read(workspace: Workspace, code: str, since: datetime) -> int:
    applicant, blog = campaign_applicants.c, fact_bloggers.c
    query = (
        sa.select(sa.func.count())
        .outerjoin_from(campaign_applicants, fact_bloggers, blog.blog_id == applicant.blog_id)
        .where(applicant.code == code, (applicant.state != "waiting") | (blog.observed_at >= since))
    )
    return workspace.warehouse.scalar(query)
