"""A small vision-language model in this process, through transformers."""

import io
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from PIL import Image, ImageOps

from cueforge.models.protocols import ChatReply, ChatRequest, ModelError
from cueforge.models.weights import Pretrained, start_torch


class VisionChat(Pretrained):
    """It reads each picture whole, at the encoder's own size, and decodes greedily."""

    roles = ("see",)
    architectures = ("idefics3", "smolvlm")

    def load(self) -> None:
        from transformers import AutoModelForImageTextToText, AutoProcessor

        folder, device = start_torch(self.spec, self.card)
        self._model: Any = AutoModelForImageTextToText.from_pretrained(folder, dtype="float32")
        self._model.to(device)
        self._processor = AutoProcessor.from_pretrained(folder, do_image_splitting=False)
        self._processor.tokenizer.padding_side = "left"

    def run(self, requests: Sequence[ChatRequest]) -> list[ChatReply]:
        if any(request.temperature or request.choices or request.stop for request in requests):
            raise ModelError("the vision backend neither samples, nor chooses, nor takes stop strings")
        runs = groupby(requests, key=lambda request: request.max_tokens)
        return [reply for limit, run in runs for reply in self._generate(list(run), limit)]

    def _generate(self, requests: list[ChatRequest], limit: int) -> list[ChatReply]:
        prompts, images = [], []
        for request in requests:
            messages = [
                {
                    "role": turn.role,
                    "content": [
                        *({"type": "image"} for _ in turn.images),
                        {"type": "text", "text": turn.text},
                    ],
                }
                for turn in request.turns
            ]
            prompts.append(self._processor.apply_chat_template(messages, add_generation_prompt=True))
            opened = [Image.open(io.BytesIO(image.read())) for turn in request.turns for image in turn.images]
            images.append([ImageOps.exif_transpose(image).convert("RGB") for image in opened])
        inputs = self._processor(text=prompts, images=images, padding=True, return_tensors="pt")
        tokens = self._model.generate(**inputs.to(self._model.device), max_new_tokens=limit, do_sample=False)
        special = set(self._processor.tokenizer.all_special_ids)
        replies = []
        for mask, row in zip(inputs.attention_mask, tokens[:, inputs.input_ids.shape[1] :].tolist(), strict=True):
            written = [token for token in row if token not in special]
            replies.append(
                ChatReply(
                    text=self._processor.tokenizer.decode(written).strip(),
                    cut=len(written) >= limit,
                    prompt_tokens=int(mask.sum()),
                    output_tokens=len(written),
                )
            )
        return replies
