# RQ1: which memory system keeps the cues? All read the same captions, and one model answers for all.
evaluate:
  memories: [no-context, oracle, oracle-perceived, full, fifo, naive-rag, bm25,
             generative-agents, reflexion, memgpt, a-mem, memoryos]
  k: 10
  budget: 4096
models:
  answer: {precision: fastest, concurrency: 48}
