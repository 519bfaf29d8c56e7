# Every implicit question, answered from its evidence. Retrieval finds too few cues here to tell the levels apart.
extends: rq2
evaluate:
  memories: [oracle-perceived]
  side: implicit
models:
  sound: {backend: recordings}
