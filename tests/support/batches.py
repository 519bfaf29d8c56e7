"""Answering the files of the `batch` backend."""

import json
from pathlib import Path

from cueforge.models.protocols import ChatRequest, Turn
from cueforge.schemas import WaitingForReplies


def lines_of(*files):
    return [json.loads(line) for file in files for line in Path(file).read_bytes().splitlines()]


def as_request(body):
    """A request's body as a ChatRequest, without its media. It lacks `choices`, which a body does not carry."""

    def text(content):
        return content if isinstance(content, str) else "".join(block.get("text", "") for block in content)

    return ChatRequest(
        turns=[Turn(role=message["role"], text=text(message["content"])) for message in body["messages"]],
        max_tokens=body["max_completion_tokens"],
        temperature=body["temperature"],
        seed=body["seed"],
        stop=body.get("stop", ()),
        json_schema=body.get("response_format", {}).get("json_schema", {}).get("schema"),
    )


def put(folder, lines, name=None):
    """Write these lines as a new file of replies, and return its path."""
    path = Path(folder) / (name or f"{len(list(Path(folder).iterdir())):03}.jsonl")
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def answer_file(requests, reply):
    """Answer a requests file. `reply` takes a ChatRequest, and returns a text or a JSON object."""
    lines = [{"custom_id": one["custom_id"], "content": reply(as_request(one["body"]))} for one in lines_of(requests)]
    return put(Path(requests).parent / "replies", lines)


def in_rounds(job, reply, most=100):
    """Call `job` and answer its requests until it ends. Return its result, and the number of rounds of files."""
    for rounds in range(most + 1):
        try:
            return job(), rounds
        except WaitingForReplies as waiting:
            for file in waiting.requests:
                answer_file(file, reply)
    raise AssertionError(f"the job needs more than {most} rounds")
