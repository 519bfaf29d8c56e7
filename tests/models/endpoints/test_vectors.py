"""A text that is too long for an embedder or a reranker is sent in pieces."""

import numpy as np
import pytest
from endpoint import endpoint, model, once, refusal, replies

from cueforge.models import protocols as p


@pytest.mark.parametrize(
    "too_long",
    [
        refusal("This model's maximum context length is 8192 tokens."),
        refusal("inputs must have less than 512 tokens", 413),
        refusal("input is too large to process", 500),
        (200, {"data": [{"embedding": [1, 0]}], "usage": {"prompt_tokens": 512}}),
    ],
)
def test_a_text_over_an_embedders_limit_is_the_mean_of_its_pieces(too_long):
    def respond(body):
        words = body["input"].split()
        vector = {"data": [{"embedding": [words.count("cats"), words.count("dogs")]}]}
        return too_long if len(words) > 600 else (200, vector | {"usage": {"prompt_tokens": len(words)}})

    with endpoint(respond) as server:
        (reply,) = replies(backend := model(server.url, "embed"), p.EmbedRequest(text="cats " * 1500 + "dogs " * 500))
    assert reply.vector == pytest.approx(np.array([3, 1]) / 10**0.5, abs=0.01)
    assert (reply.prompt_tokens, backend.recovered_errors["texts read in pieces"]) == (2000, 1)


def test_a_text_over_a_rerankers_limit_gets_its_best_pieces_score():
    def respond(body):
        (text,) = body["documents"]
        return refusal("too long") if len(text) > 999 else (200, {"results": [{"relevance_score": text.count("Tom")}]})

    with endpoint(respond) as server:
        request = p.RerankRequest(query="Who?", text="la " * 999 + "Tom")
        assert replies(model(server.url, "rerank"), request)[0].score == 1


def test_an_embedder_that_refuses_everything_is_not_asked_for_every_piece():
    error, tries = once(refusal("no"), p.EmbedRequest(text="The user bought some pears. " * 3500), "embed")
    assert isinstance(error, p.ModelError) and tries < 15
