"""Half a year of made-up search positions over the corpus's posts, for the pages that read them."""

import random
from datetime import timedelta
from pathlib import Path

from crawlers.naver_blog.site import MOBILE_SEARCH
from crawlers.records.search import order_records
from ipsomun.campaigns.store import find_campaign
from ipsomun.market.positions.phrases import own_phrases
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_search_hits
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Posted

NIGHTS, DEPTH = 180, 100


def add_positions(home: Path, campaign_name: str) -> None:
    """For every product. Each of the campaign's hired bloggers is given one of their posts."""
    workspace, dice = Workspace.open(home), random.Random(1)
    with workspace.warehouse.write() as connection:
        hits = connection.execute(fact_search_hits.select()).all()
        products, campaign = all_products(connection), find_campaign(connection, campaign_name)
        posts = {hit.blog_id: hit.log_no for hit in hits}
        for member in campaign.members(connection, "hired"):
            if member.blog_id in posts:
                campaign.record(connection, member.blog_id, Posted(posts[member.blog_id], "words"))
    for product in products:
        found = [(hit.blog_id, hit.log_no) for hit in hits if hit.product_key == product["product_key"]]
        records = []
        for at in (now() - timedelta(days=ago) for ago in range(NIGHTS)):
            order = [post for _, post in sorted((n + dice.gauss(0, 5), post) for n, post in enumerate(found))]
            for phrase in own_phrases(product):
                records += order_records(phrase, MOBILE_SEARCH, order[:DEPTH], at, is_whole=False)
        store_records(workspace.warehouse, records)
