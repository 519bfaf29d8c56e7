"""A scripted OpenAI-compatible server on loopback."""

import asyncio
import json
import socket
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from cueforge.configs.loading import load_config
from cueforge.models.protocols import ChatRequest, Turn
from cueforge.models.registry import in_process, prepare


def completion(text, finish="stop", usage=None, **fields):
    """`fields` are added to the message, and `usage` is laid over the counts."""
    choice = {"message": {"role": "assistant", "content": text, **fields}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 1, **(usage or {})}}


def refusal(message, status=400, **fields):
    return status, {"error": {"message": message, **fields}}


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
def endpoint(respond, models_status=200, models_body=None):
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
            self.send(models_status, models_body or {"data": []})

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
        threading.Thread(target=server.serve_forever, args=(0.002,), daemon=True).start()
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


def model(url, role="answer", **spec):
    """A backend for this endpoint, in this process."""
    config = load_config({"models": {role: {"backend": "openai", "name": "m", "base_url": url, **spec}}})
    return getattr(in_process(prepare(config.models, [role])), role)


def chat(text="hi", max_tokens=64, **more):
    return ChatRequest(turns=(Turn(role="user", text=text),), max_tokens=max_tokens, **more)


def replies(backend, *requests, together=False):
    """The reply or the error for each request."""

    async def main():
        batches = [requests] if together else [[request] for request in requests]
        return [one for batch in batches for one in await asyncio.gather(*map(backend, batch), return_exceptions=True)]

    return asyncio.run(main())


def once(response, request=None, role="answer", **spec):
    """Return the reply or the error from a server that always gives `response`, and the number of requests sent."""
    with endpoint(lambda body: response) as server:
        backend = model(server.url, role, **spec)
        server.seen.clear()  # the checks before any work
        return replies(backend, request or chat())[0], len(server.seen)
