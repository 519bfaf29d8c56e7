# RQ3: are media better in the index, or as evidence? One encoder builds both indices.
evaluate:
  memories: [no-context, oracle, oracle-perceived, oracle-media, fusion-rag]
  index: [text, multimodal]
  evidence: [text, media]
  k: 5
models:
  answer: {backend: vision, name: HuggingFaceTB/SmolVLM-256M-Instruct}
  embed: &encoder {backend: joint, name: google/siglip-base-patch16-224}
  encode: *encoder
# With `gpu` or `api`, these take the place of the models above, and of that preset's for the same roles.
forms:
  gpu:
    answer:
      backend: vllm
      name: Qwen/Qwen3-Omni-30B-A3B-Instruct
      gpus: 1
      concurrency: 32
      options: {context: 32768, limit_mm_per_prompt: {video: 0}}
    # Not for commercial use. Put the code and the weights at these paths on every node.
    embed: &imagebind
      backend: imagebind
      name: ~/ImageBind/imagebind_huge.pth
      gpus: 0.3
      options: {code: ~/ImageBind}
    encode: *imagebind
  api:
    answer:
      backend: openai
      name: qwen3.5-omni-plus
      base_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
      api_key_env: DASHSCOPE_API_KEY
      options: {senses: [image, audio], clips: data-url, stream: true, modalities: [text]}
    embed: &gemini
      backend: gemini
      name: gemini-embedding-2
      base_url: https://generativelanguage.googleapis.com/v1beta
      api_key_env: GEMINI_API_KEY
    encode: *gemini
