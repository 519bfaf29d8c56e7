"""The throughput of a config's writer, answerer and image model: python benchmarks/gpu.py [CONFIG]

Each model is loaded in a process of its own, one after another, so the gpu preset needs one GPU of 80 GB.
This has not run on a GPU: only its logic is tested, with a fake backend.
"""

import argparse
import asyncio
import importlib.metadata
import importlib.util
import math
import subprocess
import sys
from contextlib import suppress
from random import Random
from time import perf_counter

from cueforge.configs.loading import load_config
from cueforge.factory.media.editing import added_size, is_right_size
from cueforge.models.protocols import ChatRequest, DrawRequest, EditRequest, Media, ModelError, Space, Turn
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.records.catalog import Place, Thing

ALONE, WAVES, QUESTIONS, PICTURES = 16, 8, 32, 8
THINGS = ("kettle", "ladder", "mirror", "carpet", "lamp", "bookshelf", "suitcase", "clock", "blanket", "radio")
UMBRELLA = Thing(name="a red umbrella", cutout="2602", rests_on="ground")
BICYCLE = Thing(name="a bicycle", cutout="1F6B2", rests_on="ground")
PARK = Place(id="park", phrase="in a park", backdrop="park")


async def timed(model, requests, at_once):
    """The replies, and the seconds that they took together."""
    slots = asyncio.Semaphore(at_once)

    async def call(request):
        async with slots:
            return await model(request)

    start = perf_counter()
    replies = await asyncio.gather(*map(call, requests))
    return replies, perf_counter() - start


def tokens(replies, kind):
    counts = [getattr(reply, f"{kind}_tokens") for reply in replies]
    if None in counts:
        raise ModelError(f"the backend does not count {kind} tokens")
    return sum(counts)


def chat_round(random):
    one, other = random.sample(THINGS, 2)
    return (
        f"User: I spent {random.randint(10, 90)} minutes moving the {one} today, and now it stands beside the "
        f"{other}. I am not sure that I like it there, but the room does feel larger.\n"
        f"Assistant: Give it a few days. If the {other} gets in the way, you could try the {one} by the window."
    )


async def writing(chat, config):
    """Short sampled turns under one instruction, as the factory asks for."""
    random, concurrency = Random(0), config.models.write.concurrency
    instruction = Turn(role="system", text="Write the user's next message in this chat, in two or three sentences.")

    def requests(count):
        asks = [Turn(role="user", text=f"{chat_round(random)}\n{chat_round(random)}") for _ in range(count)]
        return [
            ChatRequest(turns=(instruction, ask), max_tokens=60, temperature=0.8, seed=random.randrange(2**31))
            for ask in asks
        ]

    for count, at_once in ((ALONE, 1), (WAVES * concurrency, concurrency)):
        await timed(chat, requests(at_once), at_once)
        replies, seconds = await timed(chat, requests(count), at_once)
        written = tokens(replies, "output")
        yield f"{at_once} at a time: {written / seconds:.1f} output tokens/s ({count} replies, {written} tokens)"


async def answering(chat, config):
    """Choices on a whole history. Its first words decide whether a prefix can be reused; the cache stays on."""
    random, concurrency = Random(0), config.models.answer.concurrency
    history = "\n".join(chat_round(random) for _ in range(config.generate.sessions * config.generate.rounds))

    def question(user, number):
        options = "\n".join(map("{}. the {}".format, "ABCD", random.sample(THINGS, 4)))
        text = f"History {user}:\n{history}\n\nWhat was moved in round {number + 1}?\n{options}\nAnswer with a letter."
        return ChatRequest(turns=(Turn(role="user", text=text),), max_tokens=8, choices=tuple("ABCD"))

    await timed(chat, [question("warm", number) for number in range(2)], concurrency)
    for label, users in (("a history each", range(QUESTIONS)), ("one shared history", ["shared"] * QUESTIONS)):
        replies, seconds = await timed(chat, [question(user, n) for n, user in enumerate(users)], concurrency)
        read, reused = tokens(replies, "prompt"), "reuse not reported"
        with suppress(ModelError):
            reused = f"{tokens(replies, 'reused') / read:.0%} reused"
        yield f"{label}: {QUESTIONS / seconds:.2f} answers/s ({QUESTIONS} of {read // QUESTIONS} tokens, {reused})"


async def drawing(draw, config):
    """Scenes, and then an edit of each. The sizes show how often the factory would ask for an edit again."""
    concurrency, space = (
        config.models.draw.concurrency,
        Space(share=config.generate.cue_size, size=90, rests_on="ground"),
    )
    portraits = {"without a portrait": (None, None)}
    if config.models.draw.options.get("references", True):
        drawn = [await draw(DrawRequest(place=None, subject=thing, seed=0)) for thing in (BICYCLE, UMBRELLA)]
        portraits["with a portrait"] = [Media.of(picture.jpeg) for picture in drawn]
    for label, (subject, cue) in portraits.items():
        scene = {"place": PARK, "subject": BICYCLE, "subject_portrait": subject, "space": space}
        first, *rest = (DrawRequest(**scene, seed=n) for n in range(1 + PICTURES))
        warm = await draw(first)
        scenes, seconds = await timed(draw, rest, concurrency)
        yield f"scenes {label}: {60 * PICTURES / seconds:.1f} a minute ({PICTURES} pictures)"
        first, *rest = (
            EditRequest(scene=Media.of(one.jpeg), place=PARK, spot=one.spot, thing=UMBRELLA, portrait=cue, seed=n)
            for n, one in enumerate([warm, *scenes])
        )
        await draw(first)
        edits, seconds = await timed(draw, rest, concurrency)
        held = sum(is_right_size(added_size(edit), space.share) for edit in edits)
        yield f"edits {label}: {60 * PICTURES / seconds:.1f} a minute ({PICTURES} pictures, {held} of the right size)"


MEASURES = {"write": writing, "answer": answering, "draw": drawing}


def device(role, gpus):
    if not gpus:
        return "no GPU, since its spec asks for none"
    if importlib.util.find_spec("torch") is None:
        raise UsageError(f"models.{role} needs a GPU and torch. Install the gpu extra.")
    import torch

    needed, found = math.ceil(gpus), torch.cuda.device_count()
    if found < needed:
        raise UsageError(f"models.{role} needs {needed} GPU, and torch {torch.__version__} finds {found}")
    return f"{needed} x {torch.cuda.get_device_name()}, CUDA {torch.version.cuda}"


def versions():
    for library in ("cueforge", "torch", "transformers", "vllm", "diffusers"):
        with suppress(importlib.metadata.PackageNotFoundError):
            yield f"{library} {importlib.metadata.version(library)}"


async def measure(role, config):
    where = device(role, config.models.spec(role).gpus)  # before any weights are fetched
    ready = prepare(config.models, [role])
    card = ready[role].prepared.card
    print(f"{role}: {card.name} ({card.backend}) on {where}\n  {', '.join(versions())}", flush=True)
    async for line in MEASURES[role](getattr(in_process(ready), role), config):
        print(f"  {line}", flush=True)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "config", nargs="?", default="gpu", metavar="CONFIG", help="a preset or a YAML file, or several"
    )
    parser.add_argument("--only", choices=MEASURES, help="measure this role alone")
    arguments = parser.parse_args(argv)
    if arguments.only:
        try:
            asyncio.run(measure(arguments.only, load_config(arguments.config)))
        except CueforgeError as error:
            print(f"{arguments.only} was not measured: {error}", file=sys.stderr)
            return error.exit_status
        return 0
    failed = False
    for role in MEASURES:
        status = subprocess.run([sys.executable, __file__, arguments.config, "--only", role]).returncode
        if status == UsageError.exit_status:
            return status
        failed |= status != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
