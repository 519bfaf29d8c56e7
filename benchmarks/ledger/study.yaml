# `ledger` between its floor and its ceiling, and beside rivals with the same perception.
evaluate:
  memories: [no-context, oracle, ledger, naive-rag, bm25, full]
  captions: edges
  detect: true
  side: implicit
  k: 3
  caption_tokens: {brief: 40}
models:
  answer: {precision: fastest, concurrency: 48}
  see: {precision: fastest}
