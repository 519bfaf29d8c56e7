"""The sentence encoder, on a tiny random model and on real weights."""

import json

import numpy as np
import pytest
from backends import gather, loaded, started, vectors

from cueforge.configs.loading import load_config
from cueforge.models import protocols as p
from cueforge.models.encoders.sentence import default_name
from cueforge.models.protocols import EmbedRequest
from cueforge.models.registry import prepare

pytestmark = pytest.mark.weights


def test_a_sentence_encoder_keeps_to_the_window_that_it_was_trained_on(tmp_path, tiny):
    name = tiny.sentence(tmp_path)
    (tmp_path / "sentence_bert_config.json").write_text(json.dumps({"max_seq_length": 8}))
    asked = [
        EmbedRequest(text=text) for text in ("abcdefgh12345678", "12345678abcdefgh", "abcdefgh", "abcd1234efgh5678")
    ]
    model = started(backend="sentence", name=name)[1]
    both, turned, first, shuffled = vectors(model, asked)
    assert both == pytest.approx(turned, abs=1e-6)
    assert both != pytest.approx(first, abs=1e-4) and both != pytest.approx(shuffled, abs=1e-4)
    assert [reply.prompt_tokens for reply in gather(model, asked)] == [16, 16, 8, 16]


def test_only_english_gets_the_english_encoder():
    names = [default_name(language) for language in ("en", "en-GB", "zh", "fr")]
    assert ["multilingual" in name for name in names] == [False, False, True, True]
    card = prepare(load_config({}).models, ["embed"])["embed"].prepared.card
    assert (card.name, card.licence, card.note) == (names[0], "Apache-2.0", "This text encoder reads English only.")


def test_embeddings_have_length_one_and_read_a_long_text_to_its_end():
    texts = ["my cat", "a kitten", "tax returns", "la " * 600 + "cat " * 50, "la " * 600 + "tax " * 50]
    cat, kitten, tax, long_cat, long_tax = (
        np.array(reply.vector) for reply in gather(loaded("embed").embed, [p.EmbedRequest(text=t) for t in texts])
    )
    assert cat @ cat == pytest.approx(1, abs=1e-5)
    assert cat @ kitten > cat @ tax + 0.3
    assert cat @ long_cat > cat @ long_tax
