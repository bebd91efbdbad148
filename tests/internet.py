"""Many hosts under their https names, behind a real proxy on loopback that forwards nothing."""

import ssl
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import trustme

from tests.sites import TYPES, Server


@dataclass
class Internet:
    pages: dict  # by URL: text, or (status, headers, body)
    requests: list = field(default_factory=list)
    tunnels: list = field(default_factory=list)


def moved(target):
    return 301, {"Location": target}, ""


def _handler(internet, hosts, tls):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True
        origin = ""

        def do_CONNECT(self):
            host = self.path.rpartition(":")[0]
            internet.tunnels.append((host, self.headers.get("Proxy-Authorization")))
            if host not in hosts:
                return self.reply(502, {}, "")
            self.send_response(200)
            self.end_headers()
            self.request = tls.wrap_socket(self.connection, server_side=True)
            self.setup()
            self.origin, self.close_connection = f"https://{host}", False
            return None

        def do_GET(self):
            url = self.origin + self.path
            internet.requests.append(url)
            answer = internet.pages.get(url, (404 if urlsplit(url).hostname in hosts else 502, {}, "Not found"))
            self.reply(*(answer if isinstance(answer, tuple) else (200, {}, answer)))

        def reply(self, status, headers, text):
            body, kind = text.encode(), TYPES.get(self.path.rpartition(".")[2], "text/html; charset=utf-8")
            self.send_response(status)
            for name, value in {"Content-Type": kind, "Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def finish(self):
            super().finish()
            self.request.close()

        def log_message(self, *_):
            pass

    return Handler


@contextmanager
def behind_proxy(pages, monkeypatch, folder, credentials=""):
    internet, authority = Internet(dict(pages)), trustme.CA()
    hosts = {urlsplit(url).hostname for url in pages}
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(*hosts).configure_cert(tls)
    authority.cert_pem.write_to_path(folder / "authority.pem")
    with Server(("127.0.0.1", 0), _handler(internet, hosts, tls)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("HTTPS_PROXY", "HTTP_PROXY"):
            monkeypatch.setenv(name, f"http://{credentials}127.0.0.1:{server.server_port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(folder / "authority.pem"))
        try:
            yield internet
        finally:
            server.shutdown()
