"""The `[crawl]` settings."""

from pydantic import BaseModel, ConfigDict, Field


class CrawlSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    base_urls: dict[str, str] = Field({}, description="Where a site answers, to use the practice site.")
    permitted_hosts: list[str] = Field([], description="Hosts whose owner has given you permission.")
    delay_seconds: float = Field(1.0, ge=0, description="The pause between two requests to one host.")
