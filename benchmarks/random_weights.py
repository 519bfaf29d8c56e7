"""Models of the gpu preset's shapes with random weights, for gpu.py: python benchmarks/random_weights.py FOLDER

It writes FOLDER/config.yaml and 16 GB of weights, and needs a GPU. Only a small model's tokenizer is downloaded, so the
vocabularies are a third of the real ones. The answerer is Qwen3-VL-8B without its vision encoder.
"""

import argparse
from pathlib import Path

import diffusers
import torch
import transformers
import yaml
from safetensors.torch import save_file

from cueforge.models.common.weights import fetch

TOKENIZER, CONTEXT = "HuggingFaceTB/SmolLM2-135M-Instruct", 131_072


def qwen3(kind, tokenizer, **sizes):
    return kind(
        **sizes,
        num_attention_heads=32,
        head_dim=128,
        vocab_size=len(tokenizer),
        eos_token_id=tokenizer.eos_token_id,
        max_position_embeddings=CONTEXT,
        dtype="bfloat16",
    )


def for_vllm(folder, config, architecture, tokenizer):
    """vLLM draws the weights itself. Cueforge asks for a file of them, so the folder gets an empty one."""
    config.architectures = [architecture]
    config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    save_file({}, folder / "model.safetensors")
    return {"name": str(folder), "options": {"engine": {"load_format": "dummy"}}}


def writer(folder, tokenizer):
    config = qwen3(
        transformers.Qwen3MoeConfig,
        tokenizer,
        hidden_size=2048,
        num_hidden_layers=48,
        num_key_value_heads=4,
        num_experts=128,
        num_experts_per_tok=8,
        moe_intermediate_size=768,
        norm_topk_prob=True,
    )
    return for_vllm(folder, config, "Qwen3MoeForCausalLM", tokenizer)


def dense(tokenizer, hidden, intermediate):
    sizes = {"hidden_size": hidden, "intermediate_size": intermediate}
    return qwen3(transformers.Qwen3Config, tokenizer, **sizes, num_hidden_layers=36, num_key_value_heads=8)


def answerer(folder, tokenizer):
    return for_vllm(folder, dense(tokenizer, 4096, 12_288), "Qwen3ForCausalLM", tokenizer)


def painter(folder, tokenizer):
    torch.manual_seed(0)
    with torch.device("cuda"):
        pipeline = diffusers.Flux2KleinPipeline(
            scheduler=diffusers.FlowMatchEulerDiscreteScheduler(),
            vae=diffusers.AutoencoderKLFlux2(),
            text_encoder=transformers.Qwen3ForCausalLM(dense(tokenizer, 2560, 9728)),
            tokenizer=tokenizer,
            transformer=diffusers.Flux2Transformer2DModel(
                num_layers=5,
                num_single_layers=20,
                num_attention_heads=24,
                joint_attention_dim=3 * 2560,
                guidance_embeds=False,
            ),
            is_distilled=True,
        )
    pipeline.to(torch.bfloat16).save_pretrained(folder)
    return {"name": str(folder)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    folder = parser.parse_args().folder.resolve()
    files = fetch(TOKENIZER, None, ["tokenizer*.json"])
    tokenizer = transformers.AutoTokenizer.from_pretrained(files, model_max_length=CONTEXT)
    makers = {"write": writer, "answer": answerer, "draw": painter}
    models = {role: make(folder / role, tokenizer) for role, make in makers.items()}
    (folder / "config.yaml").write_text(yaml.safe_dump({"extends": "gpu", "models": models}), encoding="utf-8")


if __name__ == "__main__":
    main()
