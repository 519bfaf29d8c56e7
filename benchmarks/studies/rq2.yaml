# The user, the twin and the questions of rq1.yaml, at every level of caption and audio.
extends: rq2
evaluate: {k: 3, sample_users: 1, sample: 16}
