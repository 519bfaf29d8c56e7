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
