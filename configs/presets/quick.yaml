# A first look, to follow another preset, as in `demo,quick`. It leaves out `full`, which takes minutes for each user on a CPU.
evaluate:
  memories: [no-context, oracle, naive-rag]
  sample: 16
