"""`practice-site`."""

import signal
from contextlib import suppress
from enum import StrEnum
from typing import Annotated

import typer

from ipsomun.cli.common import note
from ipsomun.errors import UserError

app = typer.Typer()


class Robots(StrEnum):
    OPEN = "open"
    REAL = "real"
    REAL_SEARCH_BARRED = "real-search-barred"


@app.command("practice-site")
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8765,
    robots: Annotated[
        Robots, typer.Option(help="Allow everything, or use the real sites' rules.")
    ] = Robots.OPEN,
    hidden_counters: Annotated[
        float, typer.Option(min=0, max=1, help="The share that hide visitors.")
    ] = 0.15,
    bloggers: Annotated[int, typer.Option(min=1, max=5000)] = 60,
    seed: int = 1,
) -> None:
    """Serve made-up blogs and shops on loopback, and print the settings that point a crawl at them."""
    from ipsomun.demo.site import practice_site

    options = {"bloggers": bloggers, "robots": robots.value, "hidden_counters": hidden_counters, "port": port}
    try:
        with practice_site(seed, **options) as site, suppress(KeyboardInterrupt):  # type: ignore[arg-type]
            print("\n".join(f"export {name}={value}" for name, value in site.environment.items()), flush=True)
            key = " ".join(f"{name}={value}" for name, value in site.key_environment.items())
            note(f"Made-up data at {site.url}, about {', '.join(product.name for product in site.products)}.")
            note(f"Crawl it into an IPSOMUN_HOME of its own. For its search API: {key}. Ctrl-C stops it.")
            signal.pause()
    except OSError as error:
        raise UserError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from None
