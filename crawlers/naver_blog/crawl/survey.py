"""One product's part of a crawl: what is read of the bloggers that its searches found, and in what order.

| pass | reads | paid from |
|---|---|---|
| contest | whoever could most likely reach the top, and the first results | the product's requests |
| finish | the best ones' profiles and images, beside a random share of the others | the same |
| upkeep | what was read before and may have changed | the same |
| the rest | all else of bloggers with new hits, and then of the others | the same; then the deepening share |
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from crawlers.engine.readings import Budget
from crawlers.engine.replies import Steps
from crawlers.engine.spider import WAIT, Stage, in_turns
from crawlers.naver_blog.crawl.fetching import Fetcher
from crawlers.naver_blog.crawl.prospects import HOPELESS, TELLING_HITS, Prospect, Prospects
from crawlers.naver_blog.crawl.rounds import Errand, Round
from crawlers.naver_blog.crawl.visiting import Visitor
from crawlers.naver_blog.plan import Hit, ProductPlan
from crawlers.records.blog import SearchHit
from crawlers.records.search import TOP
from crawlers.settings import CrawlSettings

# Few enough that each choice rests on nearly all that was asked before it, and enough to keep two hosts busy.
CONTENDERS_AT_ONCE = 6
# A first list waits for this many bloggers, or for fewer once it has taken this many requests.
FIRST_LIST_BLOGGERS, FEWEST_FIRST_LIST_BLOGGERS, FIRST_LIST_REQUESTS = 30, 12, 150
FINISHED_PLACES, FINISHING_SHARE = 20, 0.12
# About what a post takes with its images and comments, and a visit.
POST_COST, VISIT_COST = 6, 3
# Scrapy's request priorities. A contender's rises with their promise.
CONTEST_PRIORITY, PRIORITY_FOR_EACH_DEVIATION = 100, 10

Work = Callable[[Errand], Steps[None]]


@dataclass(frozen=True)
class Task:
    blog_id: str
    work: Work
    cost: int
    priority: int = 0


class Survey:
    def __init__(
        self, product: ProductPlan, settings: CrawlSettings, crawl: Round, fetcher: Fetcher, visitor: Visitor
    ) -> None:
        self.product, self._settings = product, settings
        self._round, self._fetcher, self._visitor = crawl, fetcher, visitor
        self.budget = Budget(settings.product_requests)
        self.prospects = Prospects((), crawl.blogs, [], crawl.now())
        self.is_searched = self.has_first_list = self.is_done = False
        self._by_id: dict[str, Prospect] = {}
        self._new: set[str] = set()
        self._top: list[Hit] = []
        self._set_aside = self._running = 0

    def begin(self, found: list[Hit]) -> None:
        """With tonight's results. However many phrases there were, half of the requests are left to read."""
        product, self.is_searched = self.product, True
        self.budget.left = max(self.budget.left, self._settings.product_requests // 2)
        earlier = {hit[:2]: hit for hit in product.earlier_hits}
        hits = earlier | {hit[:2]: hit for hit in found}
        kept = [hit for hit in hits.values() if not self._round.plan.is_forgotten(hit.blog_id)]
        self.prospects = Prospects(kept, self._round.blogs, product.names, self._round.now())
        self._by_id = {prospect.blog_id: prospect for prospect in self.prospects.everyone}
        self._top = [hit for hit in found if hit.position <= TOP and hit.blog_id in self._by_id]
        self._new = {hit.blog_id for hit in kept if product.is_unfinished or hit[:2] not in earlier}

    @property
    def read_count(self) -> int:
        return sum(bool(prospect.read_count) for prospect in self.prospects.everyone)

    @property
    def requests_left(self) -> int:
        """A guess, for the time left."""
        if self.is_done or not self.is_searched:
            return self.budget.left if self.product.is_unfinished and not self.is_done else 0
        work = self._rest(self._is_new)
        return max(min(self.budget.left, sum(task.cost for task in work)), 0)

    def opening(self) -> Stage:
        """The contest, as far as a first list needs it."""
        kept = self._kept_from_contest + sum(task.cost for task in self._unread_top())
        for step in self._contest(self._is_new, self.budget, kept):
            yield step
            is_late = self._settings.product_requests - self.budget.left >= FIRST_LIST_REQUESTS
            if self.read_count >= (FEWEST_FIRST_LIST_BLOGGERS if is_late else FIRST_LIST_BLOGGERS):
                break
        yield from self._all_ended()
        self.has_first_list = self.read_count > 0

    def stage(self) -> Stage:
        if not self.has_first_list:
            yield from self.opening()
        yield from self._run(self._unread_top(), self.budget)
        yield from self._contest(self._is_new, self.budget, self._kept_from_contest)
        yield from self._run(self._finishing_and_draws(), self.budget)
        yield from self._run(self._upkeep(), self.budget)
        yield from self._run(self._rest(self._is_new), self.budget)
        if not self.product.is_first:
            yield from self._deepening(Budget(self.product.deepening_requests))
        self.is_done = True

    def _deepening(self, budget: Budget) -> Stage:
        """Half is the leaders', and more if the others leave it. A quarter goes on with the contest."""
        half = budget.left // 2
        yield from self._visit_leaders(budget)
        yield from self._contest(lambda _: True, budget, half + half // 2)
        yield from self._run(self._rest(lambda _: True), budget, half, may_overdraw=True)
        yield from self._run(self._leaders_posts(), budget, may_overdraw=True)
        yield from self._run(self._rest(lambda _: True), budget, may_overdraw=True)

    @property
    def _kept_from_contest(self) -> int:
        return round(self._settings.product_requests * (FINISHING_SHARE + self._settings.random_share))

    def _is_new(self, prospect: Prospect) -> bool:
        return prospect.blog_id in self._new

    def _contest(self, may_enter: Callable[[Prospect], bool], budget: Budget, kept: int) -> Stage:
        entered = list(filter(may_enter, self.prospects.everyone))
        while budget.left - self._set_aside > kept or self._running:
            task = None
            if self._running < CONTENDERS_AT_ONCE and budget.left - self._set_aside > kept:
                task = self._most_promising(entered)
                if not task and not self._running and not self._is_any_busy(entered):
                    return
            yield self._begun(task, budget) if task else WAIT

    def _is_any_busy(self, entered: list[Prospect]) -> bool:
        return any(prospect.blog_id in self._round.busy_blogs for prospect in entered)

    def _most_promising(self, entered: list[Prospect]) -> Task | None:
        """Those with nothing more to tell leave `entered`."""
        busy = self._round.busy_blogs
        while free := [each for each in entered if each.promise > HOPELESS and each.blog_id not in busy]:
            best = max(free, key=lambda prospect: prospect.promise)
            if work := next(self._telling(best, TELLING_HITS), None):
                priority = CONTEST_PRIORITY + round(PRIORITY_FOR_EACH_DEVIATION * best.promise)
                return Task(best.blog_id, work, 1, priority)
            entered.remove(best)
        return None

    def _telling(self, prospect: Prospect, hits: int) -> Iterator[Work]:
        """What a score rests on and is still unasked, the most telling first.

        That is the counter where the search gave counts, and else the list, which has them.
        """
        blog_id, visitor = prospect.blog_id, self._visitor
        has_counts = prospect.posts[0].like_count is not None
        visits: list[Work] = []
        if visitor.lacks_counter(blog_id):
            visits.append(partial(visitor.counter, blog_id=blog_id))
        if visitor.lacks_list(blog_id):
            read_list = partial(visitor.post_list, blog_id=blog_id, posts=self._settings.leader_posts)
            visits.insert(len(visits) if has_counts else 0, read_list)
        yield from visits
        for hit in prospect.hits[:hits]:
            if self._fetcher.lacks_page(blog_id, hit.log_no):
                yield partial(self._fetcher.page, blog_id=blog_id, log_no=hit.log_no)

    def _unread_top(self) -> Iterator[Task]:
        """Whatever their bloggers' promise: their texts say which brand holds each place of a search."""
        for blog_id, log_no, *_ in self._top:
            if self._fetcher.lacks_page(blog_id, log_no):
                yield Task(blog_id, partial(self._fetcher.page, blog_id=blog_id, log_no=log_no), 1)

    def _finishing_and_draws(self) -> Iterator[Task]:
        """Evenly mixed, so that the images' host works beside the others."""
        best = self.prospects.best_first(lambda prospect: prospect.read_count)[:FINISHED_PLACES]
        finishing = [
            Task(each.blog_id, partial(self._finish, prospect=each), POST_COST)
            for each in filter(self._is_new, best)
        ]
        draws, left = [], self._settings.product_requests * self._settings.random_share
        for task in self._draws() if self.product.is_unfinished else ():
            if (left := left - task.cost) < 0:
                break
            draws.append(task)
        mixed = [
            (place / len(tasks), task) for tasks in (draws, finishing) for place, task in enumerate(tasks)
        ]
        yield from (task for _, task in sorted(mixed, key=lambda pair: pair[0]))

    def _finish(self, errand: Errand, prospect: Prospect) -> Steps[None]:
        yield from self._visitor.complete(errand, prospect.blog_id, self._settings.leader_posts)
        yield from self._fetcher.post(errand, prospect.blog_id, prospect.hits[0].log_no)

    def _draws(self) -> Iterator[Task]:
        """Whatever their promise, so that they can stand for all who are not read."""
        for prospect in self.prospects.unread_by_lot():
            if cost := len(list(self._telling(prospect, 1))):
                yield Task(prospect.blog_id, partial(self._draw, prospect=prospect), cost)

    def _draw(self, errand: Errand, prospect: Prospect) -> Steps[None]:
        for work in self._telling(prospect, 1):
            yield from work(errand)
        if prospect.read_count:
            blog_id, log_no = prospect.hits[0][:2]
            self.product.drawn.add(blog_id)
            self._round.store(SearchHit(product=errand.target, blog_id=blog_id, log_no=log_no, is_drawn=True))

    def _drawn_posts(self) -> Iterator[Task]:
        """Their images come before others', since shares of paid posts rest on them."""
        drawn = self.prospects.best_first(lambda prospect: prospect.blog_id in self.product.drawn)
        return self._unfinished_posts(prospect.hits[0][:2] for prospect in drawn)

    def _upkeep(self) -> Iterator[Task]:
        now, posts = self._round.now(), self._settings.leader_posts
        for prospect in self.prospects.best_first(lambda prospect: prospect.read_count):
            blog_id, blog = prospect.blog_id, prospect.blog
            is_leader = blog_id in self._round.leaders
            if blog.visited_at and blog.is_visit_due(now, is_leader=is_leader):
                yield Task(blog_id, partial(self._visitor.visit, blog_id=blog_id, posts=posts), VISIT_COST)
            for hit, post in zip(prospect.hits, prospect.posts, strict=True):
                again = is_leader and post.is_stale(now)
                if post.page_read_at and (again or post.is_page_due(now) or post.have_comments_changed):
                    yield self._whole_post(blog_id, hit.log_no, again=again)

    def _rest(self, is_wanted: Callable[[Prospect], bool]) -> Iterator[Task]:
        """Every blogger once, in the random order; then all their hits; then their latest posts."""
        wanted = self.prospects.best_first(is_wanted)
        if len(wanted) == len(self.prospects.everyone):
            yield from self._drawn_posts()
            for draw in self._draws():
                yield draw
                yield from self._unfinished_posts([self._by_id[draw.blog_id].hits[0][:2]])
        for prospect in wanted:
            blog_id = prospect.blog_id
            if self._visitor.lacks_any(blog_id):
                complete = partial(self._visitor.complete, blog_id=blog_id, posts=self._settings.leader_posts)
                yield Task(blog_id, complete, VISIT_COST)
            yield from self._unfinished_posts((blog_id, hit.log_no) for hit in prospect.hits)
        for prospect in wanted:
            latest = prospect.blog.latest(self._settings.first_posts)
            yield from self._unfinished_posts((prospect.blog_id, log_no) for log_no in latest)

    def _visit_leaders(self, budget: Budget) -> Stage:
        """Only a first visit counts as deepening."""
        now, posts = self._round.now(), self._settings.leader_posts
        for blog_id in self.product.leaders:
            blog = self._round.blogs[blog_id]
            if blog.is_visit_due(now, is_leader=True):
                task = Task(blog_id, partial(self._visitor.visit, blog_id=blog_id, posts=posts), VISIT_COST)
                yield from self._run(
                    [task], Budget(VISIT_COST) if blog.visited_at else budget, may_overdraw=True
                )

    def _leaders_posts(self) -> Iterator[Task]:
        """Their hits, and then further back in their blogs."""
        leaders, count = self.product.leaders, self._settings.leader_posts
        hits = ([hit[:2] for hit in self._by_id[blog].hits] for blog in leaders if blog in self._by_id)
        latest = ([(blog, number) for number in self._round.blogs[blog].latest(count)] for blog in leaders)
        return self._unfinished_posts(chain(in_turns(hits), in_turns(latest)))

    def _unfinished_posts(self, posts: Iterable[tuple[str, str]]) -> Iterator[Task]:
        return (self._whole_post(*post) for post in posts if self._fetcher.lacks_any(*post))

    def _whole_post(self, blog_id: str, log_no: str, *, again: bool = False) -> Task:
        return Task(
            blog_id, partial(self._fetcher.post, blog_id=blog_id, log_no=log_no, again=again), POST_COST
        )

    def _run(
        self, tasks: Iterable[Task], budget: Budget, kept: int = 0, *, may_overdraw: bool = False
    ) -> Stage:
        """In their order, while more than `kept` requests would be left, and to the end of the last.

        A small budget may be overdrawn by one task, or nothing might ever fit in it.
        """
        for task in tasks:
            needed = kept + (1 if may_overdraw else task.cost)
            while task.blog_id in self._round.busy_blogs or budget.left - self._set_aside < needed:
                if budget.left < needed:
                    yield from self._all_ended()
                    return
                yield WAIT
            yield self._begun(task, budget)
        yield from self._all_ended()

    def _all_ended(self) -> Stage:
        while self._running:
            yield WAIT

    def _begun(self, task: Task, budget: Budget) -> Steps[None]:
        """Its cost is set aside at once, so that tasks which run together cannot overspend."""
        self._round.busy_blogs.add(task.blog_id)
        self._running, self._set_aside = self._running + 1, self._set_aside + task.cost
        return self._carry_out(task, Errand(self.product.name, budget, task.priority))

    def _carry_out(self, task: Task, errand: Errand) -> Steps[None]:
        yield from task.work(errand)
        self._round.busy_blogs.remove(task.blog_id)
        self._running, self._set_aside = self._running - 1, self._set_aside - task.cost
        if task.blog_id in self._by_id:
            self.prospects.reconsider(self._by_id[task.blog_id])
