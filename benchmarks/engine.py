"""The transformers backend against itself, in one run: batching, prefix reuse, and what int8 changes."""

import asyncio
import sys
import time

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from cueforge.configs.loading import load_config
from cueforge.models.int8 import quantize
from cueforge.models.protocols import ChatRequest, Turn
from cueforge.models.registry import in_process, prepare

TEXT = (
    "I moved house last spring, and the first thing I unpacked was the kettle. The kitchen is smaller than "
    "the old one, but it has a window over the sink, and in the morning the light comes straight in. My "
    "sister says that I should paint it yellow. I think that I will wait until the winter is over."
)


def request(text, **settings):
    return ChatRequest(turns=(Turn(role="user", text=text),), **settings)


async def seconds(chat, requests, together):
    start = time.perf_counter()
    for group in [requests] if together else [[one] for one in requests]:
        await asyncio.gather(*map(chat, group))
    return time.perf_counter() - start


async def ratios(config):
    chat = in_process(prepare(config.models, ["answer"])).answer
    await chat(request("Hello", max_tokens=1))
    stories = [request(f"Tell story {number}.", max_tokens=12) for number in range(12)]
    alone, batched = await seconds(chat, stories, False), await seconds(chat, stories, True)
    print(f"12 short replies, batched against one at a time: {alone / batched:.1f}x")

    def questions(tags):
        return [request(f"{tag} {TEXT * 4} Is {n} odd?", max_tokens=1) for n, tag in enumerate(tags)]

    fresh, shared = (
        await seconds(chat, questions("abcdefgh"), True),
        await seconds(chat, questions("z" * 8), True),
    )
    print(f"8 questions on one history against 8 histories: {fresh / shared:.1f}x")


@torch.inference_mode()
def int8_drift(name):
    tokenizer, model = (
        AutoTokenizer.from_pretrained(name),
        AutoModelForCausalLM.from_pretrained(name, dtype="float32"),
    )
    messages = [{"role": "user", "content": "How is the new house?"}, {"role": "assistant", "content": TEXT}]
    tokens = tokenizer.apply_chat_template(messages, return_tensors="pt")["input_ids"]
    reply = slice(-len(tokenizer.encode(TEXT)), None)
    exact = model(tokens).logits[0, reply].log_softmax(-1)
    quantize(model)
    rough = model(tokens).logits[0, reply].log_softmax(-1)
    same = int((exact.argmax(-1) == rough.argmax(-1)).sum())
    divergence = (exact.exp() * (exact - rough)).sum(-1).mean()
    print(f"int8 against float32: the same likeliest token at {same} of {len(exact)} places, mean KL {divergence:.3f}")


if __name__ == "__main__":
    demo = load_config(sys.argv[1] if sys.argv[1:] else "demo")
    asyncio.run(ratios(demo))
    int8_drift(demo.models.answer.name)
