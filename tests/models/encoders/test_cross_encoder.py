"""The reranker, on real weights."""

import pytest
from backends import gather, loaded

from cueforge.models import protocols as p
from cueforge.schemas.errors import UsageError


@pytest.mark.weights
def test_the_reranker_prefers_an_answer_even_at_the_end_of_a_long_text():
    long, asked = "The weather was mild. " * 150, "What is my cat called?"
    pairs = [(asked, text) for text in ("My cat is called Tom.", "I paid my taxes.", f"{long}My cat is Tom.", long)]
    replies = gather(loaded("rerank").rerank, [p.RerankRequest(query=a, text=b) for a, b in [*pairs, (long, "")]])
    cat, tax, long_cat, long_none, _ = (reply.score for reply in replies)
    assert cat > tax + 5 and long_cat > long_none + 2
    assert min(reply.prompt_tokens for reply in replies[2:]) > 750
    with pytest.raises(UsageError, match="name a cross-encoder"):
        loaded("rerank", rerank={"name": "sentence-transformers/all-MiniLM-L6-v2"})
