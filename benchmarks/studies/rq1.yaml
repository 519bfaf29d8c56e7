# Half of the questions of 10 users, for the memories that call no language model while they are written.
extends: rq1
evaluate:
  memories: [no-context, oracle, oracle-perceived, full, fifo, naive-rag, bm25]
  k: 3
  sample: 143
