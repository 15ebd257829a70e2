"""A company's network on loopback: its certificate authority, TLS in front of a server, and its proxy."""

import socket
import ssl
import threading
from base64 import b64encode
from contextlib import ExitStack, contextmanager, suppress
from select import select
from socketserver import ThreadingTCPServer
from urllib.parse import urlsplit

import trustme

ACCOUNT = "kim:p@ss word"
ACCOUNT_IN_ADDRESS = "kim:p%40ss%20word"


class Company:
    def __init__(self, folder, stack: ExitStack):
        self._stack, self._servers = stack, set()
        self.authority, self.authority_file = trustme.CA(), folder / "authority.pem"
        self.authority.cert_pem.write_to_path(self.authority_file)
        self.tunnels, self.arrivals = [], 0
        self.proxy = stack.enter_context(_listening(self._tunnel))
        (unheard := stack.enter_context(socket.socket())).bind(("127.0.0.1", 0))
        self.closed_port = f"127.0.0.1:{unheard.getsockname()[1]}"

    def behind_tls(self, url, *names):
        """The HTTPS address of a plain server, under a certificate of the company's."""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.authority.issue_cert("127.0.0.1", *names).configure_cert(tls)

        def unwrap(client):
            with tls.wrap_socket(client, server_side=True) as secured:
                self.arrivals += 1
                _join(secured, urlsplit(url).netloc)

        self._servers.add(address := self._stack.enter_context(_listening(unwrap)))
        return f"https://{address}"

    def _tunnel(self, client):
        """It wants a password, and leads only to this company's own servers."""
        with client.makefile("rb", buffering=0) as stream:
            lines = list(iter(lambda: stream.readline().decode().strip(), ""))
        if f"Proxy-Authorization: Basic {b64encode(ACCOUNT.encode()).decode()}" not in lines:
            client.sendall(b"HTTP/1.1 407 Sign in\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\n\r\n")
            return
        self.tunnels.append(target := lines[0].split()[1])
        if target in self._servers:
            client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            _join(client, target)


@contextmanager
def _listening(serve):
    def handle(client, *_):
        with suppress(OSError):
            serve(client)

    with ThreadingTCPServer(("127.0.0.1", 0), handle) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def _join(client, address):
    with socket.create_connection(address.split(":")) as server:
        other = {client: server, server: client}
        while True:
            for side in select(list(other), [], [])[0]:
                if not (chunk := side.recv(1 << 16)):
                    return
                other[side].sendall(chunk)
