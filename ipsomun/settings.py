"""Settings: `ipsomun.toml` in the workspace, overridden by `IPSOMUN_SECTION__KEY` in the environment."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError
from pydantic.fields import FieldInfo
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from crawlers.settings import CrawlSettings
from ipsomun.errors import UserError
from ipsomun.home import PREFIX, SETTINGS_FILE
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.messages.validation import broken_rule
from scoring.consumers.settings import ConsumerSettings
from scoring.influencers.settings import RankingSettings
from scoring.notes import Note


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class AnalysisSettings(Section):
    shards: int = Field(2, ge=1, le=64, description="How many processes or tasks share the analysis.")
    user_words: list[str] = Field([], description="Words that MeCab should keep whole, such as slang.")


class RetentionSettings(Section):
    runs: int = Field(7, ge=2, description="How many runs of each method keep their results.")
    days: int = Field(30, ge=1, description="How long logs, crawl reports and images already read are kept.")
    backups: int = Field(5, ge=1, description="How many automatic backups are kept.")


class CheckSettings(Section):
    largest_fall: float = Field(
        0.5, gt=0, le=1, description="A run that loses more than this share of its rows is not published."
    )


class NoticeSettings(Section):
    webhook_url: SecretStr | None = Field(
        None, description="Slack, Discord, Teams or Jandi; any other gets a JSON `text`."
    )
    email_to: list[str] = Field([], description="Who gets each notice by e-mail.")
    email_from: str = Field("ipsomun@localhost", description="The sender of those e-mails.")
    smtp_host: str = Field("localhost", description="The mail server.")
    smtp_port: int = Field(587, ge=1, le=65535, description="Its port. 465 is encrypted from the first byte.")
    smtp_starttls: bool = Field(True, description="Encrypt the connection, and refuse a server that cannot.")
    smtp_user: str | None = Field(None, description="The account on the mail server.")
    smtp_password: SecretStr | None = Field(None, description="Its password.")
    late_hours: float = Field(30, gt=0, description="A ranking not refreshed for this long is late.")


class _Environment(EnvSettingsSource):
    """A list may be plain, as `a, b`, besides JSON."""

    def decode_complex_value(self, field_name: str, field: FieldInfo, value: Any) -> Any:
        if field and get_origin(field.annotation) is list and not value.lstrip().startswith("["):
            items = [item for part in value.split(",") if (item := part.strip())]
            is_text = get_args(field.annotation) == (str,)
            return [int(item) if item.isdecimal() and not is_text else item for item in items]
        try:
            return super().decode_complex_value(field_name, field, value)
        except ValueError:
            for key, known in setting_fields().items():
                if known is field:
                    raise UserError("operations.settings.not_json", name=environment_name(key)) from None
            raise


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_nested_delimiter="__", env_ignore_empty=True)

    language: Annotated[Literal["en", "ko"], BeforeValidator(lambda typed: str(typed).strip().lower())] = (
        Field("en", description="The language of commands' messages, logs and notices.")
    )
    warehouse_url: SecretStr | None = Field(None, description="A PostgreSQL address; SQLite without it.")
    crawl: CrawlSettings = Field(default_factory=CrawlSettings)
    analysis: AnalysisSettings = Field(default_factory=AnalysisSettings)
    ranking: RankingSettings = Field(default_factory=RankingSettings)
    consumers: ConsumerSettings = Field(default_factory=ConsumerSettings)
    checks: CheckSettings = Field(default_factory=CheckSettings)
    retention: RetentionSettings = Field(default_factory=RetentionSettings)
    notices: NoticeSettings = Field(default_factory=NoticeSettings)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return _Environment(settings_cls), init_settings


def setting_fields(model: type[BaseModel] = Settings, prefix: str = "") -> dict[str, Any]:
    """Every setting's pydantic field, by dotted name."""
    fields: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            fields |= setting_fields(field.annotation, f"{prefix}{name}.")
        else:
            fields[prefix + name] = field
    return fields


def is_secret(field: Any) -> bool:
    return SecretStr in (field.annotation, *get_args(field.annotation))


def environment_name(key: str) -> str:
    return PREFIX + key.upper().replace(".", "__")


def load_settings(home: Path) -> Settings:
    path = home / SETTINGS_FILE
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError("operations.settings.not_toml", path=str(path), place=_place(error)) from None
    _refuse_written_secrets(written, path)
    _refuse_unknown_sections()
    try:
        return Settings(**written)
    except ValidationError as error:
        problems = [_describe(problem) for problem in error.errors()]
        raise UserError("operations.settings.wrong", problems=problems, path=str(path)) from None
    except SettingsError as error:
        section = re.search(r'field "(\w+)"', str(error))
        raise UserError(
            "operations.settings.not_json", name=environment_name(section[1] if section else "")
        ) from None


def _place(error: ValueError) -> Note | None:
    line = re.search(r"at line (\d+)", str(error))
    return Note("operations.settings.line", number=int(line[1])) if line else None


def _describe(problem: Any) -> Note:
    # Never quotes the value, which may be a secret.
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return Note("operations.settings.unknown", key=key, suggestion=did_you_mean(key, setting_fields()))
    return Note("operations.settings.bad_value", key=key, rule=broken_rule(problem))


def _refuse_written_secrets(written: dict[str, Any], path: Path) -> None:
    for key, field in setting_fields().items():
        value: Any = written
        for part in key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        if value is not None and is_secret(field):
            raise UserError("operations.settings.secret", key=key, path=str(path), name=environment_name(key))


def _refuse_unknown_sections() -> None:
    """pydantic-settings passes over a variable whose first part it does not know."""
    known = {environment_name(name) for name in (*Settings.model_fields, "home")}
    for name in os.environ:
        if name.startswith(PREFIX) and name.split("__")[0] not in known:
            near = did_you_mean(name, [*known, *map(environment_name, setting_fields())])
            raise UserError("operations.settings.unknown_variable", name=name, suggestion=near)
