"""Text embeddings from a mean-pooled sentence encoder such as MiniLM."""

from collections.abc import Sequence
from typing import Any

from cueforge.models.protocols import Embedding, EmbedRequest
from cueforge.models.weights import Pretrained, start_torch

_WINDOW = 256


class SentenceEncoder(Pretrained):
    """A long text is read in windows and averaged over all of them: nothing is cut off."""

    roles = ("embed",)
    batch_size = 32

    def load(self) -> None:
        from transformers import AutoModel, AutoTokenizer

        folder, device = start_torch(self.spec, self.card)
        self._model: Any = AutoModel.from_pretrained(folder, dtype="float32").to(device)
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder)

    def run(self, requests: Sequence[EmbedRequest]) -> list[Embedding]:
        import torch

        inputs = self._tokenizer(
            [request.text for request in requests],
            max_length=min(_WINDOW, self._tokenizer.model_max_length),
            truncation=True,
            return_overflowing_tokens=True,
            padding=True,
            return_tensors="pt",
        ).to(self._model.device)
        owners = inputs.pop("overflow_to_sample_mapping")
        sums = (self._model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(dim=1)
        totals = sums.new_zeros(len(requests), sums.shape[1]).index_add_(0, owners, sums)
        return [Embedding(vector=row) for row in torch.nn.functional.normalize(totals).tolist()]
