"""The crawl of Naver Blog, in order of worth, so that a spent budget costs the least."""

import logging
from collections.abc import Iterator

from crawlers.engine.readings import Harvest, Reading
from crawlers.engine.replies import Steps
from crawlers.engine.spider import PoliteSpider, Stage, in_turns, side_by_side
from crawlers.naver_blog import site
from crawlers.naver_blog.crawl.discovery import Discovery
from crawlers.naver_blog.crawl.fetching import Fetcher
from crawlers.naver_blog.crawl.keywords import keyword_stages
from crawlers.naver_blog.crawl.rounds import Errand, Round
from crawlers.naver_blog.crawl.survey import Survey
from crawlers.naver_blog.crawl.visiting import Visitor
from crawlers.naver_blog.plan import BlogPlan, Hit
from crawlers.naver_blog.search import Found
from crawlers.notes import Note
from crawlers.records.blog import SearchHit
from crawlers.records.crawl import CrawlProgress

log = logging.getLogger(__name__)

# What a product's searches and first list may take.
OPENING_REQUESTS = 200


class BlogSpider(PoliteSpider):
    name = site.NAVER_BLOG.name
    site = site.NAVER_BLOG

    def stages(self) -> Iterator[Stage]:
        self.plan: BlogPlan = self.job.plan
        self.round = Round(self, self.plan)
        self.fetcher, self.visitor = Fetcher(self.round), Visitor(self.round)
        self._surveys = [
            Survey(product, self.options, self.round, self.fetcher, self.visitor)
            for product in self.plan.products
        ]
        self._titles: dict[tuple[str, str], str | None] = {}
        self._has_ended = self._were_searches_refused = False
        self.send_progress()
        yield (self.fetcher.post(Errand(post[0]), *post, again=True) for post in self.plan.posts_to_refetch)
        yield from self._whole_blogs()
        yield from self._first_lists()
        yield [self._search(self._surveys)]
        yield from keyword_stages(self, self.round, self.fetcher)
        # Or each night of one block would raise alarms for whichever other sources happened to be due.
        if not self._were_searches_refused:
            yield side_by_side(survey.stage() for survey in self._surveys)
        yield [self.round.closures.believed()]
        self._has_ended = True
        self.send_progress()

    def progress(self) -> list[CrawlProgress]:
        """Products share the hosts, so each has the time of them all left."""
        now, made = self.job.now(), self.request_count()
        pace = (now - self.job.started_at).total_seconds() / made if made else self.options.delay_seconds
        left = {survey: survey.requests_left for survey in self._surveys}
        seconds = round(pace * min(sum(left.values()), max(self.options.request_budget - made, 0)))
        is_whole = self._has_ended and not self._was_cut_short()
        return [
            CrawlProgress(
                product=survey.product.name,
                state="finished" if is_whole else "cut_short" if self._has_ended else "running",
                is_first=survey.product.is_first and not is_whole,
                has_first_list=survey.has_first_list,
                request_count=self.request_count(survey.product.name),
                requests_left=left[survey],
                seconds_left=seconds,
                found_count=len(survey.prospects.everyone) if survey.is_searched else None,
                read_count=survey.read_count if survey.is_searched else None,
                deep_searches=survey.product.deep_searches,
                observed_at=now,
            )
            for survey in self._surveys
        ]

    def _was_cut_short(self) -> bool:
        is_spent = self.request_count() >= self.options.request_budget
        return is_spent or self._were_searches_refused or self._is_halted()

    def _is_halted(self) -> bool:
        return self.hosts.of(f"https://{site.MOBILE}/").halt is not None

    def _whole_blogs(self) -> Iterator[Stage]:
        blogs, limit, fetcher = self.plan.whole_blogs, self.plan.max_posts, self.fetcher
        yield (self.visitor.visit(Errand(blog_id), blog_id, limit) for blog_id in blogs)
        posts = in_turns(
            [(blog_id, number) for number in (*named, *self.round.blogs[blog_id].latest(limit))]
            for blog_id, named in blogs.items()
        )
        yield (fetcher.post(Errand(post[0]), *post) for post in posts)

    def _first_lists(self) -> Iterator[Stage]:
        """Somebody is waiting for these, so they go first, unless the others' searches might then not fit."""
        if self.options.request_budget >= OPENING_REQUESTS * len(self._surveys):
            for survey in self._surveys:
                if survey.product.is_first:
                    yield [self._search([survey])]
                    yield () if self._were_searches_refused else survey.opening()
                    self.send_progress()

    def _search(self, surveys: list[Survey]) -> Steps[None]:
        """One product after another: the searches share a host, and the browser has one tab."""
        for survey in (survey for survey in surveys if not survey.is_searched):
            product, discovery = survey.product, Discovery(self, self._hit_item, budget=survey.budget)
            deep = product.phrases_due(self.job.now(), self.options.deep_search_days)
            shallow = [phrase for phrase in product.phrases if phrase not in deep]
            positions = yield from discovery.search(product.name, product.phrases, shallow=shallow)
            product.deep_searches |= dict.fromkeys(discovery.read_in_depth, self.job.now().date().isoformat())
            self._were_searches_refused |= self._is_halted() or (
                discovery.are_rules_unreadable and not positions
            )
            if positions:
                log.info(Note("collecting.progress.searched", product=product.name, posts=len(positions)))
            survey.begin([Hit(*post, place, self._titles.get(post)) for post, place in positions.items()])

    def _hit_item(self, reading: Reading, hit: SearchHit, found: Found) -> Harvest:
        if self.plan.is_forgotten(hit.blog_id):
            return reading.item()
        hit.observed_at = self.job.now()
        self._titles[hit.blog_id, hit.log_no] = found.post.title
        return reading.listed_item([found.post], [hit, *self.round.note(found.post), found.blogger])
