import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class FakeCompletions(ThreadingHTTPServer):
    """A completions server on loopback.

    `answer(request)` gives a text, a whole choice, or a status, a body and perhaps headers; or a
    function that writes to the socket.
    """

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.answer = lambda request: f" read book number {request['seed']}."
        self.requests, self.keys, self.headers = [], [], []
        self.delay = self.busy = self.most_at_once = 0
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.headers.append(self.headers)
        self._send(200, json.dumps({"data": [{"id": "served"}]}))

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.requests.append(request | {"path": self.path})
            server.keys.append(self.headers["Authorization"])
            server.headers.append(self.headers)
            server.busy += 1
            server.most_at_once = max(server.most_at_once, server.busy)
            answer = server.answer(request)
        time.sleep(server.delay)
        with server.lock:
            server.busy -= 1
        if callable(answer):
            with suppress(ConnectionError):
                answer(self.wfile)
            return
        if isinstance(answer, str):
            answer = {"text": answer, "message": {"content": answer}}
        if isinstance(answer, dict):
            answer = (200, json.dumps({"choices": [answer]}))
        self._send(*answer)

    def _send(self, status, body, headers=()):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in dict(headers).items():
                self.send_header(name, value)
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", str(len(body.encode())))
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
