"""What a visitor last chose, in a cookie that ends with the browser's session.

An address always overrules it, so a link means the same to everyone, and two tabs can show two products.
"""

from urllib.parse import parse_qsl, urlencode

from starlette.requests import Request

COOKIE = "ipsomun_choices"
SELECTION = ("product", "method")


class Memory:
    def __init__(self, request: Request) -> None:
        visitor = getattr(request.state, "visitor", None)
        self._user = visitor.name if visitor else ""
        kept = dict(parse_qsl(request.cookies.get(COOKIE, "")))
        self.choices = kept if kept.pop("user", None) == self._user else {}
        """The product, the method and the ranking's filters, as the ranking's address takes them."""
        self.is_changed = False

    @property
    def selection(self) -> dict[str, str]:
        return {name: value for name, value in self.choices.items() if name in SELECTION}

    @property
    def filters(self) -> dict[str, str]:
        return {name: value for name, value in self.choices.items() if name not in SELECTION}

    @property
    def cookie(self) -> str:
        return urlencode({"user": self._user, **self.choices})

    def keep_selection(self, product: str, method: str) -> None:
        if product != self.choices.get("product"):
            self.choices.pop("page", None)
        self.choices |= {"product": product, "method": method}
        self.is_changed = True

    def keep_filters(self, filters: dict[str, object]) -> None:
        self.choices = self.selection | {name: str(value) for name, value in filters.items()}
        self.is_changed = True
