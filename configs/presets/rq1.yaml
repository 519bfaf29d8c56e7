# RQ1: which memory system keeps the cues? All read the same captions, and one model answers for all.
evaluate:
  memories: [no-context, oracle, oracle-perceived, full, fifo, naive-rag, bm25,
             generative-agents, reflexion, memgpt, a-mem, memoryos]
  k: 10
  budget: 4096
models:
  answer: {precision: fastest, concurrency: 48}
# With `gpu` or `api`, these take the place of the models above, and of that preset's for the same roles.
forms:
  gpu:
    answer: {backend: vllm, name: Qwen/Qwen3.6-35B-A3B-FP8, gpus: 1, concurrency: 64, options: {context: 65536}}
    embed: {backend: sentence, name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, gpus: 0.1}
  api:
    see:
      backend: openai
      name: gpt-5.4
      base_url: https://api.openai.com/v1
      options: {limit: max_completion_tokens, reasoning_effort: none, stop: null}
