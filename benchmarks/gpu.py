"""A config's writer, answerer and image model, against bare vLLM and diffusers: python benchmarks/gpu.py [CONFIG]

Cueforge's side is a unit that calls one replica, on Ray and with a journal. The bare library then gets the same
requests and settings on the same card. One model is loaded at a time, so the gpu preset needs one GPU of 80 GB.
"""

import argparse
import asyncio
import importlib.metadata
import importlib.util
import math
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from operator import truediv
from random import Random
from statistics import median
from time import perf_counter
from unittest.mock import patch

from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Unit
from cueforge.configs.loading import load_config
from cueforge.factory.media.editing import added_size, is_right_size
from cueforge.models.chat.vllm_chat import engine_arguments, sampling_params
from cueforge.models.common.diffusion import generate
from cueforge.models.images import diffusion_photos
from cueforge.models.protocols import ChatReply, ChatRequest, DrawRequest, EditRequest, Media, ModelError, Space, Turn
from cueforge.models.registry import prepare
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.catalog import Place, Thing

ALONE, ROUNDS, WAVES, QUESTIONS, PICTURES = 16, 3, 8, 32, 16
AIM = 0.95
THINGS = ("kettle", "ladder", "mirror", "carpet", "lamp", "bookshelf", "suitcase", "clock", "blanket", "radio")
UMBRELLA = Thing(name="a red umbrella", cutout="2602", rests_on="ground")
BICYCLE = Thing(name="a bicycle", cutout="1F6B2", rests_on="ground")
PARK = Place(id="park", phrase="in a park", backdrop="park")


async def timed(model, requests):
    """The replies, and the seconds that they took together. The model decides how many it serves at once."""
    start = perf_counter()
    replies = await asyncio.gather(*map(model, requests))
    return replies, perf_counter() - start


def bare_vllm(spec, card):
    """A function like `timed` that hands all the requests to vLLM's offline `LLM`."""
    arguments = engine_arguments(spec, card)
    from vllm import LLM

    llm = LLM(**arguments)

    async def run(requests):
        chats = [[{"role": turn.role, "content": turn.text} for turn in request.turns] for request in requests]
        sampling, start = list(map(sampling_params, requests)), perf_counter()
        results = llm.chat(chats, sampling, use_tqdm=False, chat_template_kwargs={"enable_thinking": False})
        seconds = perf_counter() - start
        return [
            ChatReply(
                text=result.outputs[0].text,
                prompt_tokens=len(result.prompt_token_ids),
                reused_tokens=result.num_cached_tokens,
                output_tokens=len(result.outputs[0].token_ids),
            )
            for result in results
        ], seconds

    return run


def bare_diffusers(spec, card):
    """A function like `timed` that counts only the time inside the pipelines, with nothing else running beside them."""
    backend = diffusion_photos.DiffusionPhotos(spec, card)

    async def run(requests):
        seconds = []

        def timed_generate(*arguments, **options):
            start = perf_counter()
            result = generate(*arguments, **options)
            seconds.append(perf_counter() - start)
            return result

        with patch.object(diffusion_photos, "generate", timed_generate):
            return [await backend(request) for request in requests], sum(seconds)

    return run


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


async def writing(run, config):
    """Short sampled turns under one instruction. A rate is a median, since a new batch size can compile a kernel."""
    random, concurrency = Random(0), config.models.write.concurrency
    instruction = Turn(role="system", text="Write the user's next message in this chat, in two or three sentences.")

    def requests(count):
        asks = [Turn(role="user", text=f"{chat_round(random)}\n{chat_round(random)}") for _ in range(count)]
        return [
            ChatRequest(turns=(instruction, ask), max_tokens=60, temperature=0.8, seed=random.randrange(2**31))
            for ask in asks
        ]

    for at_once, groups in ((1, [1] * ALONE), (concurrency, [WAVES * concurrency] * ROUNDS)):
        await run(requests(at_once))
        replies, seconds = zip(*[await run(requests(count)) for count in groups], strict=True)
        written = [tokens(group, "output") for group in replies]
        rate = median(map(truediv, written, seconds))
        yield f"{at_once} at a time", rate, "output tokens", f"{sum(groups)} replies, {sum(written)} tokens"


async def answering(run, config):
    """Choices on a whole history. Its first words decide whether a prefix can be reused; the cache stays on."""
    random = Random(0)
    history = "\n".join(chat_round(random) for _ in range(config.generate.sessions * config.generate.rounds))

    def question(user, number):
        options = "\n".join(map("{}. the {}".format, "ABCD", random.sample(THINGS, 4)))
        text = f"History {user}:\n{history}\n\nWhat was moved in round {number + 1}?\n{options}\nAnswer with a letter."
        return ChatRequest(turns=(Turn(role="user", text=text),), max_tokens=8, choices=tuple("ABCD"))

    await run([question("warm", number) for number in range(2)])
    for label, users in (("a history each", range(QUESTIONS)), ("one shared history", ["shared"] * QUESTIONS)):
        replies, seconds = await run([question(user, n) for n, user in enumerate(users)])
        read, reused = tokens(replies, "prompt"), "reuse not reported"
        with suppress(ModelError):
            reused = f"{tokens(replies, 'reused') / read:.0%} reused"
        yield label, read / seconds, "prompt tokens", f"{QUESTIONS} answers to {read // QUESTIONS} tokens, {reused}"


async def drawing(run, config):
    """Scenes, and then an edit of each. The sizes show how often the factory would ask for an edit again."""
    space = Space(share=config.generate.cue_size, size=90, rests_on="ground")
    portraits = {"without a portrait": (None, None)}
    if config.models.draw.options.get("references", True):
        drawn, _ = await run([DrawRequest(place=None, subject=thing, seed=0) for thing in (BICYCLE, UMBRELLA)])
        portraits["with a portrait"] = [Media.of(picture.jpeg) for picture in drawn]
    for label, (subject, cue) in portraits.items():
        scene = {"place": PARK, "subject": BICYCLE, "subject_portrait": subject, "space": space}
        first, *rest = (DrawRequest(**scene, seed=n) for n in range(1 + PICTURES))
        warm, _ = await run([first])
        scenes, seconds = await run(rest)
        yield f"scenes {label}", PICTURES / seconds, "pictures", f"{PICTURES} pictures"
        first, *rest = (
            EditRequest(scene=Media.of(one.jpeg), place=PARK, spot=one.spot, thing=UMBRELLA, portrait=cue, seed=n)
            for n, one in enumerate([*warm, *scenes])
        )
        await run([first])
        edits, seconds = await run(rest)
        held = sum(is_right_size(added_size(edit), space.share) for edit in edits)
        yield f"edits {label}", PICTURES / seconds, "pictures", f"{PICTURES} pictures, {held} of the right size"


# Each yields its figures as (label, rate, what is counted, details).
MEASURES = {"write": writing, "answer": answering, "draw": drawing}
BARE = {"vllm": bare_vllm, "diffusers": bare_diffusers}


async def figures(role, run, config):
    return [list(figure) async for figure in MEASURES[role](run, config)]


async def work(job, models, tick):
    role, config = job
    return Output(summary=await figures(role, partial(timed, getattr(models, role)), config))


def through_cueforge(role, ready, config):
    unit = Unit(role, work, (role, config), roles=(role,), scope=role, fingerprint="1", stages={})
    with tempfile.TemporaryDirectory() as folder, Runtime(config.cluster, None, [ready]) as runtime:
        outcome = runtime.run([unit], ready, Store(folder))[role]
    if outcome.error:
        raise CueforgeError(outcome.error)
    return outcome.summary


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


def measure(role, source):
    config = load_config(source, [(f"models.{role}.replicas", 1)])
    spec = config.models.spec(role)
    where = device(role, spec.gpus)  # before any weights are fetched
    if spec.gpus:  # the replica's process then ends, which frees the card for the bare library
        config = config.model_copy(update={"cluster": config.cluster.model_copy(update={"executor": "ray"})})
    ready = prepare(config.models, [role])
    card = ready[role].prepared.card
    print(f"{role}: {card.name} ({card.backend}) on {where}\n  {', '.join(versions())}", flush=True)
    ours = through_cueforge(role, ready, config)
    for label, rate, counted, details in ours:
        print(f"  {label}: {rate:.2f} {counted}/s ({details})", flush=True)
    if spec.backend not in BARE:
        print(f"  no share: the {spec.backend} backend has no bare library to compare with")
        return
    bare = asyncio.run(figures(role, BARE[spec.backend](spec, card), config))
    for (_, our_rate, *_), (label, rate, counted, details) in zip(ours, bare, strict=True):
        share = our_rate / rate
        print(f"  bare {spec.backend}, {label}: {rate:.2f} {counted}/s ({details})")
        print(
            f"    Cueforge has {share:.1%} of that, which {'meets' if share >= AIM else 'misses'} the aim of {AIM:.0%}"
        )


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "config", nargs="?", default="gpu", metavar="CONFIG", help="a preset or a YAML file, or several"
    )
    parser.add_argument("--only", choices=MEASURES, help="measure this role alone")
    arguments = parser.parse_args(argv)
    if arguments.only:
        try:
            measure(arguments.only, arguments.config)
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
