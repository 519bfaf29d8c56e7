# Half of the questions of 10 users, for the settings that 2 cores can run in under an hour.
extends: rq1
evaluate:
  memories: [no-context, oracle, oracle-perceived, fifo, naive-rag, bm25]
  k: 3
  sample: 143
models:
  sound: {backend: recordings}
