"""A real S3 server on loopback: SeaweedFS, whose `weed` must be on PATH."""

import json
import secrets
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import s3fs

_PARTS = ("master", "volume", "filer", "s3")


def _free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def seaweed(folder):
    """Gives the variables that lead to it, and a client. It has one bucket, `bucket`."""
    key, secret, ports = "test", secrets.token_hex(16), iter(_free_ports(2 * len(_PARTS)))
    user = {"name": "test", "credentials": [{"accessKey": key, "secretKey": secret}], "actions": ["Admin"]}
    (folder / "users.json").write_text(json.dumps({"identities": [user]}))
    flags = {f"{part}.port{kind}": next(ports) for part in _PARTS for kind in ("", ".grpc")} | {
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "dir": folder,
        "s3": "true",
        "s3.config": folder / "users.json",
        "s3.port.iceberg": 0,
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 64,
        "volume.max": 32,
    }
    url = f"http://127.0.0.1:{flags['s3.port']}"
    command = ["weed", "server", *(f"-{flag}={value}" for flag, value in flags.items())]
    with (folder / "log").open("w") as log, subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server:
        try:
            client = s3fs.S3FileSystem(key=key, secret=secret, endpoint_url=url, use_listings_cache=False)
            deadline = time.monotonic() + 120
            while True:
                try:
                    client.makedirs("bucket", exist_ok=True)
                    client.pipe_file("bucket/ready", b"yes")
                    break
                except Exception:
                    assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                    time.sleep(0.5)
            environment = {
                "AWS_ENDPOINT_URL": url,
                "AWS_ACCESS_KEY_ID": key,
                "AWS_SECRET_ACCESS_KEY": secret,
                "AWS_EC2_METADATA_DISABLED": "true",
            }
            yield environment, client
        finally:
            server.kill()
