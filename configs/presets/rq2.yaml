# RQ2: what does a better caption buy? Photos vary with the audio held, and then the audio with the photos held.
evaluate:
  memories: [naive-rag]
  k: 10
  grids:
    - {captions: [brief, medium, detailed], audio: hint}
    - {captions: medium, audio: [asr, split]}
models:
  answer: {precision: fastest, concurrency: 48}
# With `gpu` or `api`, these take the place of the models above, and of that preset's for the same roles.
forms:
  gpu:
    answer: {backend: vllm, name: Qwen/Qwen3.6-35B-A3B-FP8, gpus: 1, concurrency: 64, options: {context: 65536}}
    see: {backend: vllm, name: Qwen/Qwen3.5-9B, gpus: 1, concurrency: 64, options: {context: 16384}}
    embed: {backend: sentence, name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, gpus: 0.1}
  api:
    see:
      backend: openai
      name: gpt-5.4
      base_url: https://api.openai.com/v1
      options: {limit: max_completion_tokens, reasoning_effort: none, stop: null}
