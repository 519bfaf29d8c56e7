"""A scripted OpenAI-compatible server on loopback."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


def completion(text, finish="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 1}}


def stream(*chunks):
    events = [*(json.dumps(chunk, ensure_ascii=False) for chunk in chunks), "[DONE]"]
    return 200, "".join([": waiting\r\n\r\n", *(f"data: {event}\r\n\r\n" for event in events)]).encode()


def _parsed(kind, data):
    """JSON, or a form's fields as text and each field's files as a list of bytes."""
    if not kind.startswith("multipart/"):
        return json.loads(data)
    form = {}
    for part in message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + data, policy=policy.HTTP).iter_parts():
        name, value = part.get_param("name", header="Content-Disposition"), part.get_payload(decode=True)
        form[name] = [*form.get(name, ()), value] if part.get_filename() else value.decode()
    return form


@contextmanager
def endpoint(respond, models_status=200):
    """`respond` maps a request's body to a status and a reply, which is bytes or JSON, and maybe Retry-After."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def send(self, status, body, retry_after="0"):
            with suppress(ConnectionError):  # the client has given up
                self.send_response(status)
                self.send_header("Retry-After", retry_after)
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def do_GET(self):
            self.send(models_status, {"data": []})

        def do_POST(self):
            body = _parsed(self.headers["Content-Type"], self.rfile.read(int(self.headers["Content-Length"])))
            key = self.headers["Authorization"]
            seen.append(SimpleNamespace(body=body, key=key, path=self.path, headers=self.headers))
            self.send(*respond(body))

        def log_message(self, *args):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/v1", seen=seen)
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
