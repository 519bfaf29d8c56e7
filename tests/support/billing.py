"""A stub service that plays the text roles, counts tokens in its own way, and keeps its own bill."""

import base64
import io
import json
import math
import os
import re
import signal
import threading
import time
import zlib
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import fakes
import scripted
import whole_sessions
from batches import as_request
from endpoint import completion, endpoint
from made import SMALL
from PIL import Image

PRICE = {"input": 2, "output": 10}
TOKENIZERS = {
    "characters": lambda text: math.ceil(len(text) / 4),
    "pieces": lambda text: len(re.findall(r"'\w+| ?[^\W\d]{1,8}| ?\d{1,3}| ?[^\s\w]+|\s+", text)),
    "words": lambda text: round(1.3 * len(text.split())),
}
_TURN_TOKENS = 4
_FILLERS = [
    "odd",
    "plain",
    "shiny",
    "dusty",
    "narrow",
    "spare",
    "little",
    "wooden",
    "heavy",
    "faded",
    "crooked",
    "hollow",
    "smooth",
    "sturdy",
]
_WORDS = ["then", "we", "moved", "the", "ladder", "past", "a", "curtain", "and", "it", "was", "nearly", "done"]


def _longer(text, words, rng):
    return " ".join([text, *rng.choices(_WORDS, k=max(0, words - 1 - len(text.split()))), "now."])


def _reply(request, has_photo):
    """What the fakes say, but at the length that the prompt asks for."""
    rng, last = Random(zlib.crc32(repr(request).encode())), request.turns[-1].text
    if has_photo:
        return _longer("A photo.", 45 if "sentences" in last else 130 if "in detail" in last else 12, rng)
    if kind := whole_sessions.kind_of(request):
        record = kind(request)
        for one in record.get("rounds", ()):
            one.update(user=_longer(one["user"], 20, rng), assistant=_longer(one["assistant"], 36, rng))
        for one in record.get("events", ()):
            one.update(event=_longer(one["event"], 25, rng))
        return json.dumps(record)
    if fakes.kind_of(request) in ("follow_up", "reply", "closing"):  # as long as a small real writer's messages
        return f"{' '.join(rng.sample(_FILLERS, 8)).capitalize()}. {fakes.write(request)}"
    if fakes.kind_of(request):
        return fakes.write(request)
    if kind := scripted.KINDS.get(request.turns[0].text):
        quizzing = {  # a guess is right once a lesson has the answer
            "quiz": f"Question: What came up after {rng.randrange(999)} days?\nAnswer: {rng.choice(_FILLERS)}",
            "guess": last.partition("\nQuestion")[0].split()[-1],
            "lesson": f"The thing to keep in mind about this user is {last.split()[-1]}",
        }
        return quizzing.get(kind) or scripted.plausible(kind, last)
    options = re.findall(r"^([A-Z])\. ", last, re.MULTILINE)
    return rng.choice(options) if options else "It was in the spring."


def _photo_tokens(body):
    blocks = [block for one in body["messages"] if isinstance(one["content"], list) for block in one["content"]]
    files = [base64.b64decode(block["image_url"]["url"].partition(",")[2]) for block in blocks if "image_url" in block]
    return sum(math.ceil(math.prod(Image.open(io.BytesIO(file)).size) / 750) for file in files)


@contextmanager
def service(tokenizer="characters", delay=0, change=None):
    """`change` takes a body and a normal response, and returns the response. `bill` has the tokens of each request."""
    count, bill, open_now, lock = TOKENIZERS.get(tokenizer, tokenizer), [], Counter(), threading.Lock()

    def respond(body):
        with lock:
            open_now["now"] += 1
            open_now["most"] = max(open_now.values())
        time.sleep(delay)
        if "input" in body:
            usage = {"prompt_tokens": count(body["input"])}
            response = 200, {"data": [{"embedding": scripted.bag(body["input"])}], "usage": usage}
        else:
            limit = body.get("max_tokens") or body.get("max_completion_tokens")
            request, photos = as_request({"seed": 0} | body | {"max_completion_tokens": limit}), _photo_tokens(body)
            text, read = _reply(request, photos), sum(count(turn.text) + _TURN_TOKENS for turn in request.turns)
            response = completion(text, usage={"prompt_tokens": read + photos, "completion_tokens": count(text)})
        response = change(body, response) if change else response
        with lock:
            open_now["now"] -= 1
            if usage := response[1].get("usage"):
                bill.append((usage["prompt_tokens"], usage.get("completion_tokens", 0)))
        return response

    with endpoint(respond) as server:
        server.bill, server.open = bill, open_now
        server.spec = {"backend": "openai", "name": "stub", "base_url": server.url, "price": PRICE}
        yield server


def charged(bill):
    return sum(read * PRICE["input"] + written * PRICE["output"] for read, written in bill) / 1e6


def served(server, *roles, generate=SMALL, evaluate=None, **spec):
    """A config of free fakes, with these roles at the server."""
    config = fakes.fake_config()
    models = {role: own | {"price": 0} for role, own in config["models"].items()} | {"judge": None}
    models |= dict.fromkeys(roles, server.spec | spec)
    return config | {"models": models, "generate": generate, "evaluate": evaluate or {"memories": ["oracle", "full"]}}


def rows_of(printed):
    """The rows of the last printed table, as {role: [calls, input, output, pictures, seconds, cost]}."""
    lines = printed.rpartition("Audio seconds")[2].partition("Total cost")[0].splitlines()[1:]
    rows = [re.split(r"\s{2,}", line) for line in lines]

    def number(cell):
        return 0 if cell == "-" else cell if cell in ("unknown", "?") else float(re.sub("[,~]", "", cell))

    return {row[0]: [number(cell) for cell in row[2:]] for row in rows}


class DiesOnce(fakes.Fake):
    async def __call__(self, request):
        with suppress(FileNotFoundError):
            Path(self.spec.options["fuse"]).unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        return await super().__call__(request)
