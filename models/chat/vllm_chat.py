"""A chat, vision or omni model on vLLM's async engine, in this process."""

import asyncio
import dataclasses
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal

from pydantic import Field, JsonValue

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Backend, Prepared
from cueforge.models.chat.shared import TOP_P, check_context, escape_turn
from cueforge.models.common.openai_blocks import message
from cueforge.models.common.reply_schema import reduce_schema
from cueforge.models.common.thinking import opening_marker
from cueforge.models.common.weights import fetch, inspect_model, weights_of
from cueforge.models.protocols import ChatReply, ChatRequest, ModelError, Unavailable
from cueforge.schemas.base import Count, Positive, Record
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.manifest import ModelCard

_MARKER_TOKENS = 16  # more tokens than any start-of-thinking marker has
_GPU_SHARE = 0.9  # fraction of the replica's reserved GPU memory; the rest is left for CUDA itself
_HOST_MEMORY = 4_000_000_000  # estimated bytes for each vLLM process
_SET_BY_THE_SPEC = {
    "model": "name",
    "revision": "revision",
    "dtype": "precision",
    "tensor_parallel_size": "gpus",
    "limit_mm_per_prompt": "options.limit_mm_per_prompt",
}
# The keys in a model's config that indicate an encoder for each modality.
_ENCODERS: dict[Modality, set[str]] = {
    "image": {"vision_config", "visual", "img_processor"},
    "audio": {"audio_config", "audio_processor"},
}


class Options(Record):
    context: Positive | None = None
    """The maximum tokens in a prompt and its reply. None means the model's own limit, which must fit on the GPUs."""
    limit_mm_per_prompt: dict[Literal[Modality, "video"], Count] = Field(default_factory=dict)
    """The maximum media of each kind in one prompt. A prompt with more is an error, and 0 disables that modality."""
    engine: dict[str, JsonValue] = Field(default_factory=dict)
    """Additional arguments for vLLM's engine."""


def _set_environment() -> None:
    """Set vLLM's environment variables. vLLM reads them on import, and passes them to its own processes."""
    os.environ["VLLM_NO_USAGE_STATS"] = "1"
    os.environ.setdefault("VLLM_HOST_IP", "127.0.0.1")  # a replica is on one node
    os.environ.setdefault("VLLM_WORKER_MULTIPROC_METHOD", "spawn")  # forking a multithreaded actor can hang
    os.environ.setdefault("VLLM_LOGGING_LEVEL", "WARNING")
    os.environ.setdefault("VLLM_LOGGING_STREAM", "ext://sys.stderr")


def _check_engine_keys(keys: list[str]) -> None:
    _set_environment()
    from vllm import AsyncEngineArgs

    known = [field.name for field in dataclasses.fields(AsyncEngineArgs)]
    for key in keys:
        if key in _SET_BY_THE_SPEC:
            raise UsageError(f"options.engine.{key}: remove it, and set the model's {_SET_BY_THE_SPEC[key]}")
        if key not in known:
            raise UsageError(f"options.engine.{key}: vLLM has no such argument; {suggest(key, known)}")


def engine_arguments(spec: ModelSpec, card: ModelCard) -> dict[str, Any]:
    _set_environment()
    from vllm.config import StructuredOutputsConfig

    options = Options.model_validate(spec.options)
    arguments: dict[str, Any] = {
        "model": str(weights_of(card)),
        "dtype": spec.precision if spec.precision in ("float32", "bfloat16") else "auto",
        "max_model_len": options.context,
        "max_num_seqs": spec.concurrency,
        "tensor_parallel_size": max(1, int(spec.gpus)),
        # Inside a Ray actor, vLLM's default executor would request new GPUs instead of using the actor's.
        "distributed_executor_backend": "mp" if spec.gpus > 1 else "uni",
        "gpu_memory_utilization": _GPU_SHARE * min(1, spec.gpus),
        "enable_prefix_caching": True,
        # If any whitespace is allowed, constrained JSON output can repeat whitespace until the token limit.
        "structured_outputs_config": StructuredOutputsConfig(backend="xgrammar", disable_any_whitespace=True),
        "disable_log_stats": True,
        "limit_mm_per_prompt": options.limit_mm_per_prompt,
        # Without this, vLLM moves all media to the start of the turn for some chat templates.
        "interleave_mm_strings": True,
    }
    return arguments | options.engine


def sampling_params(request: ChatRequest) -> Any:
    from vllm.sampling_params import RequestOutputKind, SamplingParams, StructuredOutputsParams

    final = RequestOutputKind.FINAL_ONLY
    if request.choices:
        longest = max(len(choice.encode()) for choice in request.choices)  # no token is less than a byte
        choice = StructuredOutputsParams(choice=list(request.choices))
        return SamplingParams(temperature=0, max_tokens=longest + 1, structured_outputs=choice, output_kind=final)
    schema = request.json_schema
    return SamplingParams(
        temperature=request.temperature,
        top_p=TOP_P,
        seed=request.seed,
        max_tokens=request.max_tokens,
        stop=list(request.stop),
        structured_outputs=None if schema is None else StructuredOutputsParams(json=reduce_schema(schema)),
        output_kind=final,
    )


def _senses(config: dict[str, Any], options: Options) -> frozenset[Modality]:
    if options.engine.get("language_model_only"):
        return frozenset()
    parts = {key for key, value in (config | config.get("thinker_config", {})).items() if value}
    return frozenset(
        kind for kind, keys in _ENCODERS.items() if keys & parts and options.limit_mm_per_prompt.get(kind, 1)
    )


class VllmChat(Backend):
    roles = ("write", "answer", "see")
    version = "0c9d662a0c46"
    modules = ("vllm",)
    extra = "vllm"
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        if not spec.gpus:
            raise UsageError("the vllm backend runs on GPUs; set gpus to a whole number, or to a share of one")
        if spec.precision == "int8":
            raise UsageError("vllm does not make int8 weights; name a quantised model and set precision to auto")
        options = Options.model_validate(spec.options)
        if keys := list(options.engine):
            _check_engine_keys(keys)
        card, config, _ = inspect_model(spec)
        precision: str | None = spec.precision
        if precision in ("auto", "fastest"):
            text = config.get("text_config", {}) | config
            stored = text.get("quantization_config", {}).get("quant_method") or text.get("dtype")
            stored = stored or text.get("torch_dtype")
            precision = None if stored == "float32" else stored  # vLLM picks a 16-bit type that suits the GPU
        return Prepared(
            card=card.model_copy(update={"precision": precision}),
            memory=_HOST_MEMORY * (1 + max(1, int(spec.gpus))),
            senses=_senses(config, options),
            tokenizer=(fetch(card.name, card.revision) / "tokenizer.json").exists(),
            code=cls.code_version(),
        )

    def __init__(self, spec: ModelSpec, card: ModelCard) -> None:
        super().__init__(spec, card)
        self._thread = ThreadPoolExecutor(1)
        self._engine = self._thread.submit(self._start)

    def _start(self) -> Any:
        arguments = engine_arguments(self.spec, self.card)
        from vllm import AsyncEngineArgs
        from vllm.usage.usage_lib import UsageContext
        from vllm.v1.engine.async_llm import AsyncLLM

        # The context selects vLLM's offline batch size for this GPU. Without it, a batch has only 2,048 tokens.
        return AsyncLLM.from_engine_args(AsyncEngineArgs(**arguments), usage_context=UsageContext.LLM_CLASS)

    async def loaded(self) -> None:
        await asyncio.wrap_future(self._engine)

    async def __call__(self, request: ChatRequest) -> ChatReply:
        engine = None
        try:
            engine = await asyncio.shield(asyncio.wrap_future(self._engine))
            return await self._reply(engine, request)
        except Exception as error:
            cause = error if isinstance(error, ModelError) else f"{type(error).__name__}: {error}"
            raise (Unavailable if engine and engine.errored else ModelError)(f"{self.card.name}: {cause}") from error

    async def _prompt(self, engine: Any, request: ChatRequest) -> Any:
        from vllm.renderers import ChatParams, TokenizeParams

        if any(turn.shown for turn in request.turns) and not engine.model_config.is_multimodal_model:
            raise ModelError("it cannot see images or hear clips; name a vision or an omni model")
        tokenizer = engine.renderer.get_tokenizer()
        turns = [escape_turn(turn, tokenizer) for turn in request.turns]
        messages = await asyncio.to_thread(lambda: [message(turn, "audio_url") for turn in turns])
        template = {"add_generation_prompt": True, "enable_thinking": False, "tokenize": False}
        untruncated = TokenizeParams(max_total_tokens=None, add_special_tokens=False)
        _, (prompt,) = await engine.renderer.render_chat_async(
            [messages], ChatParams(chat_template_kwargs=template), untruncated
        )
        return prompt

    async def _reply(self, engine: Any, request: ChatRequest) -> ChatReply:
        prompt, sampling = await self._prompt(engine, request), sampling_params(request)
        tokens, context = len(prompt["prompt_token_ids"]), engine.model_config.max_model_len
        check_context(tokens, sampling.max_tokens, context, "raise options.context")  # vLLM would shorten the reply
        opening = ""
        if sampling.structured_outputs is None:  # a grammar leaves no room for thinking
            end = prompt["prompt_token_ids"][-_MARKER_TOKENS:]
            opening = opening_marker(engine.renderer.get_tokenizer().decode(end, skip_special_tokens=False))
        sampling.skip_special_tokens = not opening  # the end-of-thinking marker may be a special token
        result = [output async for output in engine.generate(prompt, sampling, uuid.uuid4().hex)][-1]
        reply = result.outputs[0]
        if reply.finish_reason not in ("stop", "length"):
            raise ModelError(f"the reply ended with {reply.finish_reason}")
        return ChatReply(
            text=opening + reply.text.strip(),
            cut=reply.finish_reason == "length",
            prompt_tokens=tokens,
            reused_tokens=result.num_cached_tokens,
            output_tokens=len(reply.token_ids),
        )
