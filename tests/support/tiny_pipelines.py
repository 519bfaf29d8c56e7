"""Tiny diffusers pipelines with random weights. Only a tokenizer is downloaded."""

import diffusers as d
import torch
import transformers as t
from diffusers.pipelines.stable_diffusion import StableDiffusionSafetyChecker

from cueforge.models.common.weights import fetch

LAYER = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}


def _tokenizer(limit, *, chat=False):
    made = t.AutoTokenizer.from_pretrained(fetch("HuggingFaceTB/SmolLM2-135M-Instruct", None), model_max_length=limit)
    made.chat_template = made.chat_template if chat else None
    return made


def _saved(pipeline, folder):
    pipeline.save_pretrained(folder)
    (folder / "README.md").write_text("---\nlicense: other\nlicense_name: tiny-terms\n---\n")
    return str(folder)


def klein(folder):
    torch.manual_seed(0)
    words = _tokenizer(8192, chat=True)
    # The pipeline reads the encoder's layers 9, 18 and 27.
    encoder = t.Qwen3Config(**LAYER, vocab_size=len(words), num_hidden_layers=28, num_key_value_heads=2, head_dim=8)
    pipeline = d.Flux2KleinPipeline(
        scheduler=d.FlowMatchEulerDiscreteScheduler(),
        vae=d.AutoencoderKLFlux2(block_out_channels=(4,) * 4, latent_channels=2, norm_num_groups=1, layers_per_block=1),
        text_encoder=t.Qwen3ForCausalLM(encoder),
        tokenizer=words,
        transformer=d.Flux2Transformer2DModel(
            in_channels=8,
            num_layers=1,
            num_single_layers=1,
            attention_head_dim=16,
            num_attention_heads=2,
            joint_attention_dim=48,
            axes_dims_rope=(4, 4, 4, 4),
            guidance_embeds=False,
        ),
        is_distilled=True,
    )
    return _saved(pipeline, folder)


def stable_diffusion(folder, *, flags):
    torch.manual_seed(0)
    words = _tokenizer(40)
    text = LAYER | {"num_hidden_layers": 1, "vocab_size": len(words), "max_position_embeddings": 40}
    vision = LAYER | {"num_hidden_layers": 1, "image_size": 32, "patch_size": 16}
    checker = StableDiffusionSafetyChecker(t.CLIPConfig(vision_config=vision, projection_dim=8))
    checker.concept_embeds_weights.data.fill_(-2 if flags else 2)  # the cosine above which it flags a picture
    pipeline = d.StableDiffusionPipeline(
        vae=d.AutoencoderKL(
            down_block_types=("DownEncoderBlock2D",) * 3,
            up_block_types=("UpDecoderBlock2D",) * 3,
            block_out_channels=(4,) * 3,
            norm_num_groups=1,
        ),
        text_encoder=t.CLIPTextModel(t.CLIPTextConfig(**text)),
        tokenizer=words,
        unet=d.UNet2DConditionModel(
            sample_size=64,
            down_block_types=("DownBlock2D",),
            up_block_types=("UpBlock2D",),
            block_out_channels=(8,),
            norm_num_groups=1,
            cross_attention_dim=16,
        ),
        scheduler=d.DDIMScheduler(steps_offset=1, clip_sample=False),
        safety_checker=checker,
        feature_extractor=t.CLIPImageProcessor(size=32, crop_size=32),
    )
    return _saved(pipeline, folder)


def stable_audio(folder):
    """It makes at most one second, in stereo at 8 kHz."""
    torch.manual_seed(0)
    words = _tokenizer(32)
    encoder = t.T5Config(vocab_size=len(words), d_model=8, d_kv=4, d_ff=8, num_layers=1, num_heads=2)
    pipeline = d.StableAudioPipeline(
        vae=d.AutoencoderOobleck(
            encoder_hidden_size=8,
            downsampling_ratios=[10, 10],
            channel_multiples=[1, 2],
            decoder_channels=4,
            decoder_input_channels=4,
            sampling_rate=8000,
        ),
        text_encoder=t.T5EncoderModel(encoder),
        projection_model=d.StableAudioProjectionModel(text_encoder_dim=8, conditioning_dim=8, min_value=0, max_value=9),
        tokenizer=words,
        transformer=d.StableAudioDiTModel(
            sample_size=80,
            in_channels=4,
            out_channels=4,
            num_layers=1,
            attention_head_dim=8,
            num_attention_heads=2,
            num_key_value_attention_heads=2,
            cross_attention_dim=8,
            cross_attention_input_dim=8,
            time_proj_dim=8,
            global_states_input_dim=16,
        ),
        scheduler=d.CosineDPMSolverMultistepScheduler(),
    )
    return _saved(pipeline, folder)
