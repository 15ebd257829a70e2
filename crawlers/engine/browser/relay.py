"""Between the browser and a company's proxy.

Chromium takes no proxy password from its options, and given a proxy it would reach the hosts that we bar.
"""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from crawlers.engine.network import proxy_for, proxy_sign_in

CHUNK_BYTES = 1 << 16


async def start_relay(servers: dict[str, str]) -> asyncio.Server:
    """A proxy on loopback for the hosts in `servers` alone. It gives each one's HTTPS server."""

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError):
            method, target, _ = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split(" ", 2)
            if method == "CONNECT" and (server := servers.get(target.removesuffix(":443"))):
                from_server, to_server = await _tunnel(server, writer)
                await asyncio.gather(_copy(reader, to_server), _copy(from_server, writer))
        writer.close()

    return await asyncio.start_server(serve, "127.0.0.1", 0)


async def _tunnel(
    server: str, browser: asyncio.StreamWriter
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    host, port = urlsplit(server).hostname, urlsplit(server).port or 443
    if not (proxy := proxy_for(server)):
        streams = await asyncio.open_connection(host, port)
        browser.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return streams
    is_tls = proxy.scheme == "https"
    streams = await asyncio.open_connection(proxy.hostname, proxy.port or (443 if is_tls else 80), ssl=is_tls)
    # The proxy's answer, a refusal too, goes to the browser as it is.
    request = f"CONNECT {host}:{port} HTTP/1.1\r\nHost: {host}:{port}\r\n{proxy_sign_in(proxy)}\r\n"
    streams[1].write(request.encode())
    return streams


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while chunk := await reader.read(CHUNK_BYTES):
            writer.write(chunk)
            await writer.drain()
    writer.close()
