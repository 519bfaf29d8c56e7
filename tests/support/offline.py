"""Runs a command behind a mock proxy, in a network namespace that has only loopback."""

import json
import os
import socketserver
import subprocess
import sys
import threading

import pytest

_UNSHARE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def offline(command, **environment):
    """Returns the command's exit status, its output, and the first line of each request that reached the proxy."""
    if subprocess.run(["env", *_UNSHARE, "true"], capture_output=True).returncode:
        pytest.skip("network namespaces are not available")
    inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    inherited = {name: value for name, value in inherited.items() if not name.startswith("RAY_")}
    done = subprocess.run(
        [*_UNSHARE, sys.executable, __file__, *map(str, command)],
        env=inherited | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        check=True,
    )
    return json.loads(done.stdout)


def _run_behind_proxy(command):
    requests = []

    class Proxy(socketserver.StreamRequestHandler):
        def handle(self):
            requests.append(self.rfile.readline().decode(errors="replace").strip())
            self.wfile.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")

    proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{proxy.server_address[1]}"
    environment = os.environ | {"http_proxy": url, "https_proxy": url}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    print(json.dumps([done.returncode, done.stdout + done.stderr, requests]))


if __name__ == "__main__":
    _run_behind_proxy(sys.argv[1:])
