"""The transformers backend's engine in int8, against a native build of llama.cpp in Q8_0, on the same model and cores.

`make llama-cpp` builds the peer, whose own llama-batched-bench times it. Both sides get random tokens, and neither
tokenizes or samples. They take turns. Each figure is a side's median, and llama.cpp's is that of its better setting.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from cueforge.configs.model import Roles
from cueforge.models.common.weights import inspect_model, start_torch, threads

PROMPT, SHORT, STREAMS, REPLY = 512, 64, 16, 32
# What is reported: its label, the tokens in each prompt, the streams, and the stage that is timed.
FIGURES = (
    (f"reading a prompt of {PROMPT} tokens", PROMPT, 1, "reading"),
    (f"decoding {STREAMS} streams after {SHORT} tokens each", SHORT, STREAMS, "decoding"),
    (f"decoding one stream after {SHORT} tokens", SHORT, 1, "decoding"),
    (f"decoding one stream after {PROMPT} tokens", PROMPT, 1, "decoding"),
)
SETTINGS = "on", "off"  # of llama.cpp's flash attention
CASES = sorted({(length, streams) for _, length, streams, _ in FIGURES})


def convert(peer, folder, card):
    """The model's file in Q8_0, which llama.cpp's own script makes at the first use."""
    file = peer / f"{Path(card.name).name}-{card.revision[:12]}.gguf"
    if not file.exists():
        script, partial = peer / "vendor/llama.cpp/convert_hf_to_gguf.py", file.with_suffix(".partial")
        subprocess.run([sys.executable, script, folder, "--outtype", "q8_0", "--outfile", partial], check=True)
        partial.rename(file)
    return file


def llama_cpp(peer, file, cores, flash_attention, length, streams):
    """Tokens a second by stage. Like ours, its weights are in huge pages where the system has them."""
    command = [peer / "native/bin/llama-batched-bench", "--model", file, "--load-mode", "none"]
    command += ["--threads", cores, "--flash-attn", flash_attention, "--ctx-size", streams * (length + REPLY)]
    command += ["-npp", length, "-ntg", REPLY, "-npl", streams, "--output-format", "jsonl"]
    environment = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)
    rows = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    if done.returncode or not rows:
        sys.exit(f"llama-batched-bench failed:\n{done.stderr[-2000:]}")
    return {"reading": rows[0]["speed_pp"], "decoding": rows[0]["speed_tg"]}


def cueforge(decoder, spec, length, streams):
    """Tokens a second by stage, from a new engine, which has nothing cached."""
    from cueforge.models.chat.engine import Engine, Sequence

    random, words = Random(0), range(decoder.config.vocab_size)
    engine = Engine(decoder, batch_size=streams, batch_tokens=spec.batch_tokens, cache_tokens=spec.cache_tokens)
    # The first streams already decode while the last prompts are read, so each has room for more than its reply.
    sequences = [
        Sequence(random.choices(words, k=length), REPLY + streams, lambda logits: random.choice(words))
        for _ in range(streams)
    ]
    for sequence in sequences:
        engine.add(sequence)
    start = perf_counter()
    while any(sequence.computed < length for sequence in sequences):
        engine.step()
    read = perf_counter()
    for _ in range(REPLY):
        engine.step()
        assert len(engine.packed) == streams
    return {"reading": streams * length / (read - start), "decoding": streams * REPLY / (perf_counter() - read)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=Roles().answer.name)
    parser.add_argument("--peer", type=Path, default=Path(__file__).parents[1] / "build" / "llama-cpp")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if not (arguments.peer / "native/bin/llama-batched-bench").exists():
        sys.exit(f"{arguments.peer} has no build of llama.cpp. Run `make llama-cpp`.")
    spec = Roles().answer.model_copy(update={"name": arguments.model})
    card, *_ = inspect_model(spec)
    folder, _ = start_torch(spec, card)
    file = convert(arguments.peer, folder, card)

    import torch
    from transformers import AutoModelForCausalLM

    from cueforge.models.chat.decoder import Decoder

    decoder = Decoder(AutoModelForCausalLM.from_pretrained(folder, dtype="auto"), int8=True)
    cores = threads(spec)
    print(f"{card.name} on {cores} threads; torch uses {torch.backends.cpu.get_cpu_capability()}", flush=True)
    ours, theirs = defaultdict(list), defaultdict(list)
    for flash_attention in SETTINGS * arguments.rounds:
        for case in CASES:
            ours[case].append(cueforge(decoder, spec, *case))
            theirs[case, flash_attention].append(
                other := llama_cpp(arguments.peer, file, cores, flash_attention, *case)
            )
            rates = (", ".join(f"{rate:.1f}" for rate in run.values()) for run in (ours[case][-1], other))
            turn = "  {} tokens x {}: {} against {} with flash attention {}".format(*case, *rates, flash_attention)
            print(turn, file=sys.stderr)
    for label, length, streams, stage in FIGURES:
        case = length, streams
        our_rate = median(run[stage] for run in ours[case])
        their_rate = max(median(run[stage] for run in theirs[case, setting]) for setting in SETTINGS)
        print(f"{label}: {our_rate:.1f} tokens/s against llama.cpp's {their_rate:.1f}, {our_rate / their_rate:.2f}x")


if __name__ == "__main__":
    main()
