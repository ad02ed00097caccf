import hashlib
import io
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

from huggingface_hub.utils.sha import git_hash

from core.embeddings.starters import glove_top

GLOVE_PATH = f"/{glove_top.REPO}/resolve/{glove_top.REVISION}/{glove_top.ARCHIVE}"


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as opened:
        for name, content in files.items():
            # GloVe's text is over 4 GB, which makes its zip a Zip64.
            with opened.open(name, "w", force_zip64=True) as member:
                member.write(content if isinstance(content, bytes) else content.encode())
    return archive.getvalue()


def glove_zip(text):
    return zipped({"glove.840B.300d.txt": text})


class FakeHub(ThreadingHTTPServer):
    """Serves `files` on loopback: bytes, a text as a redirect, a number as a status, else 404.

    A list gives one of these for each request, and its last from then on. Status 0 hangs up.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests, self.request_headers = {}, [], []
        self.downloads = []
        # Each reply breaks off after so many bytes; with a list, only the next replies do.
        self.drop_after = None
        self.obeys_range = True
        self.reply_headers = {}
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def next_limit(self):
        if isinstance(self.drop_after, list):
            return self.drop_after.pop(0) if self.drop_after else None
        return self.drop_after


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.request_headers.append(self.headers)
        self.server.answering.wait(60)
        body = self.server.files.get(self.path, 404)
        if isinstance(body, list):
            body = body.pop(0) if len(body) > 1 else body[0]
        with suppress(ConnectionError):
            if body == 0:
                self.close_connection = True
            elif isinstance(body, int):
                self.send_error(body)
            elif isinstance(body, str):
                self._reply(302, {"Location": body})
            else:
                self._send_file(body)

    def _send_file(self, body):
        # As on the hub: git's name for a small file, and the SHA-256 of a large one.
        tag = f'"{git_hash(body) if len(body) < 1_000 else hashlib.sha256(body).hexdigest()}"'
        headers = {"ETag": tag, "X-Repo-Commit": glove_top.REVISION, **self.server.reply_headers}
        start = 0
        if self.server.obeys_range and self.headers.get("If-Range", tag) == tag:
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if start and start >= len(body):
            self._reply(416, {"Content-Range": f"bytes */{len(body)}"})
            return
        if start:
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        self._reply(206 if start else 200, headers | {"Content-Length": len(body) - start})
        if self.command == "GET":
            self.server.downloads.append(self.path)
            self.wfile.write(body[start:][: self.server.next_limit()])

    def _reply(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


class SocksProxy(ThreadingTCPServer):
    """SOCKS 5 on loopback. It notes the name that is asked for, and connects only to `hub`."""

    daemon_threads = True

    def __init__(self, hub):
        super().__init__(("127.0.0.1", 0), _SocksHandler)
        self.hub, self.asked = hub, []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _SocksHandler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        read = self.rfile.read
        read(read(2)[1])
        self.wfile.write(b"\5\0")
        self.server.asked.append(read(read(5)[4]).decode())
        read(2)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self.server.hub.finish_request(self.request, self.client_address)
