# `ledger` between its floor and its ceiling, and `naive-rag` with the same perception.
evaluate:
  memories: [no-context, oracle, ledger, naive-rag]
  captions: edges
  side: implicit
  k: 3
  caption_tokens: {brief: 40}
models:
  answer: {precision: fastest, concurrency: 48}
  see: {name: HuggingFaceTB/SmolVLM-500M-Instruct, precision: fastest}
