"""Tiny models with random weights, saved as their real libraries save them. They need no download.

This module imports torch, so tests get it from the `tiny` fixture.
"""

import torch
import transformers
from tokenizers import Tokenizer, decoders, models
from tokenizers.pre_tokenizers import ByteLevel

LAYER = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
BYTES = sorted(ByteLevel.alphabet())
TEMPLATE = (
    "{% for m in messages %}{{ m.role }}: {% if m.content is string %}{{ m.content }}{% else %}"
    "{% for part in m.content %}{{ part.text if part.type == 'text' else '<image>' }}{% endfor %}{% endif %}"
    "<end_of_utterance>{% endfor %}assistant:"
)


def _tokenizer(*marks):
    """A token for each byte."""
    inner = Tokenizer(models.BPE({token: index for index, token in enumerate(BYTES)}, []))
    inner.pre_tokenizer, inner.decoder = ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    inner.add_special_tokens(["<pad>", "<end_of_utterance>", *marks])
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=inner, pad_token="<pad>", eos_token="<end_of_utterance>", model_max_length=512
    )


def _saved(folder, kind, config, *beside):
    torch.manual_seed(0)
    for part in (kind(config), *beside):
        part.save_pretrained(folder)
    return str(folder)


def _llama(tokenizer, context=256):
    ids = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": tokenizer.eos_token_id, "bos_token_id": None}
    return transformers.LlamaConfig(
        **LAYER, **ids, vocab_size=len(tokenizer), max_position_embeddings=context, initializer_range=0.3
    )


def chat(folder, context=256):
    tokenizer = _tokenizer()
    tokenizer.chat_template = TEMPLATE
    return _saved(folder, transformers.LlamaForCausalLM, _llama(tokenizer, context), tokenizer)


def vision(folder):
    tokenizer = _tokenizer("<image>", "<fake_token_around_image>", "<global-img>")
    pixels = transformers.Idefics3ImageProcessor(size={"longest_edge": 64}, max_image_size={"longest_edge": 32})
    config = transformers.Idefics3Config(
        text_config=_llama(tokenizer).to_dict(),
        vision_config=LAYER | {"image_size": 32, "patch_size": 8, "initializer_range": 0.3},
        image_token_id=tokenizer.convert_tokens_to_ids("<image>"),
        pad_token_id=tokenizer.pad_token_id,
    )
    processor = transformers.Idefics3Processor(pixels, tokenizer, image_seq_len=4, chat_template=TEMPLATE)
    return _saved(folder, transformers.Idefics3ForConditionalGeneration, config, processor)


def sentence(folder):
    tokenizer = _tokenizer()
    config = transformers.BertConfig(**LAYER, vocab_size=len(tokenizer))
    return _saved(folder, transformers.BertModel, config, tokenizer)


def cross_encoder(folder):
    tokenizer = _tokenizer()
    config = transformers.BertConfig(**LAYER, vocab_size=len(tokenizer), num_labels=1, initializer_range=0.3)
    return _saved(folder, transformers.BertForSequenceClassification, config, tokenizer)


def siglip(folder):
    tokenizer = _tokenizer()
    tokenizer.model_max_length, tokenizer.model_input_names = 64, ["input_ids"]
    ids = {"bos_token_id": None, "eos_token_id": tokenizer.eos_token_id, "vocab_size": len(tokenizer)}
    config = transformers.SiglipConfig(text_config=LAYER | ids, vision_config=LAYER | {"image_size": 32})
    pixels = transformers.SiglipImageProcessor(size={"height": 32, "width": 32})
    return _saved(folder, transformers.SiglipModel, config, transformers.SiglipProcessor(pixels, tokenizer))


def owl(folder):
    tokenizer = _tokenizer()
    tokenizer.model_max_length = 16
    ids = {"bos_token_id": None, "eos_token_id": tokenizer.eos_token_id, "vocab_size": len(tokenizer)}
    vision = LAYER | {"image_size": 32, "patch_size": 8}
    config = transformers.OwlViTConfig(text_config=LAYER | ids, vision_config=vision, projection_dim=32)
    pixels = transformers.OwlViTImageProcessor(size={"height": 32, "width": 32})
    processor = transformers.OwlViTProcessor(pixels, tokenizer)
    return _saved(folder, transformers.OwlViTForObjectDetection, config, processor)


def detr(folder):
    backbone = transformers.ResNetConfig(
        embedding_size=8, hidden_sizes=[8] * 4, depths=[1] * 4, out_features=["stage4"]
    )
    sizes = {"d_model": 32, "encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
    config = transformers.DetrConfig(backbone_config=backbone, num_queries=5, id2label={0: "jar", 1: "kite"}, **sizes)
    pixels = transformers.DetrImageProcessor(size={"shortest_edge": 64, "longest_edge": 96})
    return _saved(folder, transformers.DetrForObjectDetection, config, pixels)


def clap(folder, fused=True):
    """An unfused one is saved in the older format, as the published one is."""
    torch.manual_seed(0)
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *BYTES]
    tokenizer = transformers.RobertaTokenizer(vocab={token: index for index, token in enumerate(tokens)}, merges=[])
    text = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    sound = {"hidden_size": 32, "patch_embeds_hidden_size": 4, "depths": [1] * 4, "num_attention_heads": [1] * 4}
    config = transformers.ClapConfig(
        text_config=text | {"vocab_size": len(tokens)},
        audio_config=sound | {"enable_fusion": fused, "aff_block_r": 2},
        projection_dim=16,
    )
    model = transformers.ClapModel(config)
    transformers.ClapProcessor(transformers.ClapFeatureExtractor(), tokenizer).save_pretrained(folder)
    if fused:
        model.save_pretrained(folder)
    else:
        config.save_pretrained(folder)
        torch.save(model.state_dict(), folder / "pytorch_model.bin")
    return str(folder)


def whisper(folder):
    tokens = [*BYTES, "<|endoftext|>", "<|startoftranscript|>"]
    tokenizer = transformers.WhisperTokenizer(vocab={token: index for index, token in enumerate(tokens)}, merges=[])
    ids = dict.fromkeys(("pad_token_id", "bos_token_id", "eos_token_id"), len(BYTES))
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = transformers.WhisperConfig(
        **ids,
        **{f"{half}_{key}": value for half in ("encoder", "decoder") for key, value in sizes.items()},
        d_model=32,
        init_std=0.3,
        vocab_size=len(tokens),
        decoder_start_token_id=len(tokens) - 1,
        begin_suppress_tokens=None,
    )
    processor = transformers.WhisperProcessor(transformers.WhisperFeatureExtractor(), tokenizer)
    _saved(folder, transformers.WhisperForConditionalGeneration, config, processor)
    transformers.GenerationConfig(**ids, decoder_start_token_id=len(tokens) - 1, is_multilingual=False).save_pretrained(
        folder
    )
    return str(folder)
