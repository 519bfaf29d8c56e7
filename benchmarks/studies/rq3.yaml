extends: rq3
evaluate: {k: 3, sample_users: 2, sample: 40}
