"""The documented config for GME, against a scripted server that applies the documented template."""

import asyncio
import re
from dataclasses import replace

import pytest
import yaml
from endpoint import endpoint
from jinja2 import Template
from PIL import Image
from running import ROOT
from scripted import Rig, bag, question, rounds

from cueforge.configs.loading import load_config
from cueforge.evaluate.common.memory import Attachment, Entry
from cueforge.models.registry import in_process, prepare

PROMPT = (
    "<|im_start|>system\nYou are a helpful assistant.<|im_end|>\n"
    "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n<|endoftext|>"
)
PHOTO = "<|vision_start|><|image_pad|><|vision_end|>"


@pytest.mark.usefixtures("server")
@pytest.mark.parametrize("name", ["murag", "universal-rag", "ngm", "augustus"])
def test_a_memory_reaches_gme_with_its_own_prompt(name, tmp_path):
    documented = yaml.safe_load(
        re.search("(?s)```yaml(.*?)```", (ROOT / "docs/reference/pixel-memories.md").read_text())[1]
    )
    template, prompts = Template((ROOT / "examples/gme.jinja").read_text()), []

    def respond(body):
        assert body["model"] == "Alibaba-NLP/gme-Qwen2-VL-2B-Instruct"
        prompts.append(template.render(body))
        return 200, {"data": [{"embedding": bag(prompts[-1])}]}

    Image.new("RGB", (8, 8)).save(file := tmp_path / "photo.png")
    rig = Rig(name, {"route": "2"})

    async def run():
        await rig.memory.write([Entry("Look.", None, ("r",), (Attachment("image", str(file), "0"),), "Look.")])
        return await rig.memory.recall(question("Which?"))

    with endpoint(respond) as served:
        documented["models"]["encode"]["base_url"] = served.url
        ready = prepare(load_config(documented).models, ["encode"])
        rig.memory.context._models.encode = in_process(ready).encode
        rig.memory.context = replace(rig.memory.context, encodes=ready["encode"].prepared.senses)
        assert rounds(asyncio.run(run())) == ["r"]
    written = ["Look.", PHOTO] if name == "universal-rag" else [f"{PHOTO}Look."]
    assert prompts == [PROMPT.format(one) for one in (*written, "Which?")]
