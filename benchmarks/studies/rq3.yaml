# The questions of rq1.yaml, with each index and each kind of evidence.
extends: rq3
evaluate: {k: 3, sample: 143}
models:
  sound: {backend: recordings}
