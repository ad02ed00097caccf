import hashlib
import io
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from core.embeddings.starters import glove_top

GLOVE_PATH = f"/{glove_top.REPO}/resolve/{glove_top.REVISION}/{glove_top.ARCHIVE}"


def glove_zip(text):
    archive = io.BytesIO()
    with (
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
        # The real text is over 4 GB, which makes its zip a Zip64.
        zipped.open("glove.840B.300d.txt", "w", force_zip64=True) as member,
    ):
        member.write(text.encode())
    return archive.getvalue()


class FakeHub(ThreadingHTTPServer):
    """Serves `files` on loopback: bytes as they are, a text as a redirect. All else is a 404."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests = {}, []
        self.drop_after = None
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.answering.wait(60)
        body = self.server.files.get(self.path)
        with suppress(ConnectionError):
            if body is None:
                self.send_error(404)
                return
            if isinstance(body, str):
                self.send_response(302)
                self.send_header("Location", body)
                self.end_headers()
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha256(self.path.encode()).hexdigest())
            self.send_header("X-Repo-Commit", glove_top.REVISION)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body[: self.server.drop_after])

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass
