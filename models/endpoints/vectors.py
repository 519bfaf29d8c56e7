"""Vectors in OpenAI's format, and vLLM's extensions of it to photos, clips and reranking."""

import httpx

from cueforge.models.common.openai_blocks import ClipForm, message
from cueforge.models.common.windows import unit
from cueforge.models.endpoints.client import Call
from cueforge.models.protocols import Embedding, EmbedRequest, EncodeRequest, Relevance, RerankRequest, Shown, Turn


def _read(response: httpx.Response) -> Embedding:
    body = response.json()
    tokens = (body.get("usage") or {}).get("prompt_tokens")
    return Embedding(vector=unit(body["data"][0]["embedding"]).tolist(), prompt_tokens=tokens)


def embed(request: EmbedRequest) -> Call:
    return Call("embeddings", {"input": request.text or " ", "encoding_format": "float"}, _read, "an embedding")


def as_turn(request: EncodeRequest) -> Turn:
    """Return the request as a user turn. An empty request becomes one space, because services reject empty input."""
    shown = [Shown(kind="image", media=request.image)] if request.image else []
    shown += [Shown(kind="audio", media=request.audio)] if request.audio else []
    return Turn(role="user", text=request.text or ("" if shown else " "), shown=tuple(shown))


def encode(request: EncodeRequest, *, clips: ClipForm) -> Call:
    """Return the embedding call.

    Plain text is also sent as a message, so the model's template applies to all inputs.
    """
    fields = {"messages": [message(as_turn(request), clips)], "encoding_format": "float"}
    return Call("embeddings", fields, _read, "an embedding")


def rerank(request: RerankRequest) -> Call:
    def read(response: httpx.Response) -> Relevance:
        return Relevance(score=response.json()["results"][0]["relevance_score"])

    return Call("rerank", {"query": request.query, "documents": [request.text]}, read, "a relevance score")
