"""The made-up bloggers and their posts, and the ways that a test can change them."""

import random
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from crawlers.korean_time import SEOUL
from ipsomun.demo.site import phrases
from ipsomun.demo.site.writing import Block, PracticeBlog, PracticePost, Sponsorship, Writer, spun

FIRST_DAY = datetime(2003, 1, 1, tzinfo=SEOUL)
FIRST_LOG_NO = 220_000_000_000
FRESH_DAYS = 7


class World:
    def __init__(self, seed: int, bloggers: int, hidden_counters: float, start: datetime | None) -> None:
        self.seed, self.products = seed, phrases.PRODUCTS
        self.blogs: dict[str, PracticeBlog] = {}
        self.former_ids: dict[str, str] = {}
        """The desktop site leads each to a blog's present id, and the API does not know it."""
        self.closed_blogs: set[str] = set()
        self.is_search_restless = False
        """Search then favours new posts, and its order shifts a little each day."""
        self._dice = dice = random.Random(seed)
        self._ahead = start - datetime.now(SEOUL) if start else timedelta()
        self._midnight = self.now.replace(hour=0, minute=0, second=0, microsecond=0)
        for number in range(bloggers):
            blog = self.add_blogger(posts=dice.randint(3, 14), is_seller=number == 3)
            if number % 15 == 5:
                title, text = dice.choice(phrases.OTHER_SENSE_TITLES), Writer(dice, blog, None)
                story = "\n".join(text.lines(phrases.OTHER_SENSE, 5))
                self.add_post(blog.blog_id, title=title, text=story, posted_at=self._past_moment())
        for blog in dice.sample(list(self.blogs.values()), round(hidden_counters * bloggers)):
            blog.is_counter_hidden = True

    @property
    def now(self) -> datetime:
        """The site's clock. Pass it to a crawl step as `now` once a day has been advanced."""
        return datetime.now(SEOUL) + self._ahead

    @property
    def posts(self) -> list[PracticePost]:
        return [post for blog in list(self.blogs.values()) for post in list(blog.posts.values())]

    def add_blogger(
        self,
        blog_id: str | None = None,
        *,
        posts: int = 6,
        product: str | None = None,
        is_seller: bool = False,
    ) -> PracticeBlog:
        """A blogger with a past. About half of the posts are reviews, mostly of `product`."""
        dice, number = self._dice, len(self.blogs) + 1
        blog = PracticeBlog(
            blog_id=blog_id or f"madeup_{number:03d}",
            blog_no=9_000_000 + number,
            nickname="연습 상점" if is_seller else f"{spun(dice, phrases.NICKNAMES)}{number}",
            daily_visitors=int(dice.lognormvariate(6.2, 1.1)) + 10,
            care=dice.betavariate(1.6, 1.6),
            paid_share=dice.choice((0, 0.1, 0.3, 0.5, 0.9)),
            is_seller=is_seller,
        )
        self.blogs[blog.blog_id] = blog
        names = [each.name for each in self.products]
        favourite = product or names[number % len(names)]
        for place in range(posts):
            subject = dice.choices((favourite, dice.choice(names), None), (3, 1.5, 0 if is_seller else 6))[0]
            self.add_post(
                blog.blog_id, product=subject if place else favourite, posted_at=self._past_moment()
            )
        return blog

    def add_post(
        self,
        blog_id: str,
        *,
        product: str | None = None,
        brand: str | None = None,
        title: str | None = None,
        text: str | None = None,
        sponsorship: Sponsorship | None = None,
        is_disclosed_at_start: bool | None = None,
        photos: int | None = None,
        links: Sequence[str] = (),
        posted_at: datetime | None = None,
    ) -> PracticePost:
        """Whatever is not given is made up, but a given `text` gets no disclosure unless one is asked for."""
        dice, blog, posted_at = self._dice, self.blogs[blog_id], posted_at or self.now
        writer = Writer(
            dice, blog, {each.name: each for each in self.products}[product] if product else None, brand
        )
        sponsorship = sponsorship or ("none" if text else writer.sponsorship())
        paragraphs = text.split("\n") if text else writer.paragraphs(sponsorship)
        if photos is None:
            blocks = writer.illustrated(paragraphs)
        else:
            blocks = [Block("text", line) for line in paragraphs]
            blocks[1:1] = [Block("photo") for _ in range(photos)]
        blocks += [Block("link", link) for link in links]
        is_at_start = dice.random() < 0.7 if is_disclosed_at_start is None else is_disclosed_at_start
        # Like Naver's, the numbers rise with time.
        number = FIRST_LOG_NO + int((posted_at - FIRST_DAY).total_seconds()) * 5
        while str(number) in blog.posts:
            number += 1
        post = PracticePost(
            blog_id=blog_id,
            log_no=str(number),
            title=title or writer.title(),
            blocks=writer.disclosed(blocks, sponsorship, is_at_start=is_at_start, is_labelled=bool(text)),
            posted_at=posted_at.replace(microsecond=0),
            editor=dice.choices((4, 3, 2), (8, 1, 1))[0],
            product=product,
            sponsorship=sponsorship,
            tags=[product.replace(" ", ""), "후기"] if product else ["일상"],
            comments=writer.comments(),
            likes=int(blog.daily_visitors**0.5 * dice.uniform(0.1, 1 + blog.care)),
        )
        blog.posts[post.log_no] = post
        return post

    def edit_post(
        self, blog_id: str, log_no: str, *, title: str | None = None, text: str | None = None
    ) -> None:
        """A new `text` replaces the words and any disclosure. For other changes, set the post's fields."""
        post = self.blogs[blog_id].posts[log_no]
        post.title = title or post.title
        if text is not None:
            kept = [block for block in post.blocks if block.kind not in ("text", "banner", "outside_image")]
            post.blocks = [Block("text", line) for line in text.split("\n")] + kept

    def delete_post(self, blog_id: str, log_no: str, *, only_hide: bool = False) -> None:
        self.blogs[blog_id].posts[log_no].state = "private" if only_hide else "gone"

    def advance_day(self, new_posts: int = 0) -> list[PracticePost]:
        self._ahead += timedelta(days=1)
        dice, blog_ids = self._dice, list(self.blogs)
        return [
            self.add_post(
                dice.choice(blog_ids),
                product=dice.choice(self.products).name,
                posted_at=self.now - timedelta(hours=dice.uniform(1, 23)),
            )
            for _ in range(new_posts)
        ]

    def visitors(self, blog: PracticeBlog, day: date) -> int:
        return round(
            blog.daily_visitors * random.Random(f"{self.seed} {blog.blog_id} {day}").uniform(0.8, 1.2)
        )

    def search(self, phrase: str, at: datetime | None = None) -> list[PracticePost]:
        """Live posts with all of the words; first those with the phrase in the title, then the most liked.

        `at` is an earlier moment, at which every post that had been written was still live.
        """
        words, day = phrase.split(), (at or self.now).date()
        found = [
            post
            for post in self.posts
            if (post.posted_at <= at if at else post.state == "live")
            and (said := post.title + post.text)
            and all(word in said for word in words)
        ]
        return sorted(
            found,
            key=lambda post: (phrase not in post.title, -self._weight(post, day), post.blog_id, post.log_no),
        )

    def _weight(self, post: PracticePost, day: date) -> float:
        if not self.is_search_restless:
            return post.likes
        age = max((day - post.posted_at.date()).days, 0)
        luck = random.Random(f"{self.seed} {post.blog_id} {post.title} {age}").uniform(0.93, 1.07)
        return (post.likes + 10) * (1 + 0.5 ** (age / FRESH_DAYS)) * luck

    def _past_moment(self) -> datetime:
        return self._midnight - timedelta(seconds=self._dice.randint(3600, 500 * 86_400))
