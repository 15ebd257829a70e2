"""The `[crawl]` settings. A refusal names a rule of the catalogue's `common.rule` section."""

import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, field_validator, model_validator
from pydantic_core import PydanticCustomError

SITE_NAMES = ("all", "naver_blog", "smartstore", "coupang", "oliveyoung", "amazon")
KEY_PAIRS = (("naver_hub_key_id", "naver_hub_key"), ("naver_client_id", "naver_client_secret"))
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")

SearchRoute = Literal["api", "mobile", "browser"]


class CrawlSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    base_urls: dict[str, str] = Field(
        {}, description="Stand-in servers, by host, site or `all`. With any set, no real host is contacted."
    )
    permitted_hosts: list[str] = Field(
        [], description="Hosts, with their subdomains, whose owner permits you to crawl despite robots.txt."
    )
    contact: str = Field(
        "", pattern=r"^[ -~]*$", description="An e-mail or web address, added to the User-Agent."
    )
    delay_seconds: float = Field(1.0, ge=0, le=3600, description="The pause between requests to one host.")
    timeout_seconds: float = Field(30, gt=0, description="How long one reply may take.")
    retries: int = Field(2, ge=0, le=10, description="Further tries after a time-out or a server error.")
    longest_wait_seconds: float = Field(
        120, ge=0, description="A longer Retry-After is not waited for: the host is left until it has passed."
    )
    largest_reply_mb: float = Field(10, gt=0, description="A larger page or image is refused.")
    request_budget: int = Field(10_000, ge=1, description="The most requests that one crawl of a site makes.")
    browser: str | None = Field(None, description="Chromium's path, if it is not on PATH.")
    browser_driver: str | None = Field(None, description="chromedriver's path, if it is not on PATH.")
    browser_sandbox: bool = Field(
        True, description="Chromium's own sandbox. A container has none to give it."
    )

    search_routes: list[SearchRoute] = Field(
        ["api", "mobile", "browser"], description="Ways to search Naver Blog. The first that works is used."
    )
    search_depth: int = Field(1000, ge=1, le=1000, description="Results read for each search phrase.")
    deep_search_days: int = Field(
        7, ge=1, description="Days between searches to that depth. Other nights read the first 100 results."
    )
    product_requests: int = Field(
        600, ge=20, description="About the most requests of one crawl for a product's new and changed posts."
    )
    random_share: float = Field(
        0.1, ge=0, le=0.5, description="The share of a first crawl that goes on bloggers drawn at random."
    )
    first_posts: int = Field(3, ge=0, description="Latest posts read of every blogger that a search finds.")
    leaders: int = Field(15, ge=0, le=100, description="How many of a ranking's first bloggers are followed.")
    leader_posts: int = Field(20, ge=0, description="Latest posts read of each of those, over some nights.")
    deepening_share: float = Field(
        0.05,
        ge=0,
        description="A night's requests for those and all else unread, as a share of the last 30 days'.",
    )

    reviews_per_product: int = Field(2_000, ge=1, description="The most reviews of one product in one crawl.")
    review_stars: list[Literal[1, 2, 3, 4, 5]] = Field(
        [], description="Collect only reviews with these stars."
    )

    naver_hub_key_id: SecretStr | None = Field(None, description="The key id of NAVER API HUB.")
    naver_hub_key: SecretStr | None = Field(None, description="Its key.")
    naver_client_id: SecretStr | None = Field(None, description="The client id of Naver's Developer Center.")
    naver_client_secret: SecretStr | None = Field(None, description="Its secret.")

    @field_validator("base_urls")
    @classmethod
    def _check_base_urls(cls, base_urls: dict[str, str]) -> dict[str, str]:
        for name, url in base_urls.items():
            if name.lower() not in SITE_NAMES and not _HOST.fullmatch(name.lower()):
                raise PydanticCustomError("site", "site", {"name": name, "sites": SITE_NAMES})
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise PydanticCustomError("server", "server", {"name": name})
        return {name.lower(): url.rstrip("/") for name, url in base_urls.items()}

    @field_validator("permitted_hosts")
    @classmethod
    def _check_hosts(cls, typed: list[str]) -> list[str]:
        hosts = [urlsplit(text if "//" in text else f"//{text.strip()}").hostname or text for text in typed]
        if wrong := [host for host in hosts if not _HOST.fullmatch(host)]:
            raise PydanticCustomError("host", "host", {"name": wrong[0]})
        return hosts

    @field_validator(*KEY_PAIRS[0], *KEY_PAIRS[1])
    @classmethod
    def _check_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key is None:
            return None
        if not re.fullmatch(r"[!-~]+", text := key.get_secret_value().strip()):
            raise PydanticCustomError("key", "key")
        return SecretStr(text)

    @model_validator(mode="after")
    def _check_key_pairs(self) -> Self:
        for first, second in KEY_PAIRS:
            if (getattr(self, first) is None) != (getattr(self, second) is None):
                raise PydanticCustomError("pair", "pair", {"first": first, "second": second})
        return self
