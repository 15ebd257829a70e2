"""Who is signed in under `ipsomun up`. Only Airflow imports this."""

import hmac
from contextlib import suppress
from pathlib import Path
from typing import Any

from airflow.api_fastapi.auth.managers.simple.simple_auth_manager import SimpleAuthManager
from airflow.api_fastapi.auth.managers.simple.user import SimpleAuthManagerUser
from airflow.configuration import conf

from ipsomun.errors import UserError
from ipsomun.operations.passwords import read_passwords

CLAIM = "password_mark"


class PasswordBoundAuthManager(SimpleAuthManager):
    """A session lasts only as long as the password that opened it. FAB's manager does this itself."""

    _last_readable: dict[str, str] | None = None

    def serialize_user(self, user: SimpleAuthManagerUser) -> dict[str, Any]:
        return super().serialize_user(user) | {CLAIM: self._mark(user.username)}

    def deserialize_user(self, token: dict[str, Any]) -> SimpleAuthManagerUser:
        # Airflow takes a ValueError or a KeyError for a token that is no longer valid.
        if token[CLAIM] != self._mark(token["sub"]):
            raise ValueError(CLAIM)
        return super().deserialize_user(token)

    def _mark(self, name: str) -> str:
        """Keyed, because whoever holds a token can read it."""
        # A typo in the file ends no session, so its readers can see on Data health what is wrong.
        with suppress(UserError):
            self._last_readable = read_passwords(Path(self.get_generated_password_file()))
        key, password = conf.get("api", "secret_key"), (self._last_readable or self.get_passwords())[name]
        return hmac.new(key.encode(), password.encode(), "sha256").hexdigest()
