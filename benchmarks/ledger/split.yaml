# The split on which `ledger` is scored. It was tuned on the same with generate.part: dev.
seed: 5
generate:
  part: test
  users: 10
  sessions: 12
  rounds: 2
  recurrences: 3
  decoy_objects: 1
  decoy_sounds: 1
  judge: false
  explicit: {habits: 1, people: 1, items: 1, refusals: 0}
  implicit: {seen: 2, heard: 2, items: 1, refusals: 0}
models:
  write: {precision: fastest, concurrency: 48, cache_tokens: 8192}
