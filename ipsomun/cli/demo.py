"""`practice-site`."""

import signal
from contextlib import suppress
from enum import StrEnum
from typing import Annotated

import typer

from ipsomun.cli.common import note
from ipsomun.errors import UserError
from ipsomun.messages.system_faults import system_fault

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
            note(
                "operations.demo.practice",
                url=site.url,
                products=[each.name for each in site.products],
                key=key,
            )
            signal.pause()
    except OSError as error:
        raise UserError("operations.port_taken", port=port, cause=system_fault(error)) from None
