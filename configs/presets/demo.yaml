# The whole job in miniature, on a CPU, with no key. It re-rolls two users of the built-in script.
generate:
  script: builtin
  users: 2
  recurrences: 2
  # These apply only if new words are written.
  sessions: 8
  rounds: 2
  explicit: {habits: 1, people: 1, items: 1, refusals: 1}
  implicit: {seen: 1, heard: 1, items: 1, refusals: 1}
evaluate:
  k: 2
  caption_tokens: {brief: 40}
models:
  write: &chat {precision: fastest, cache_tokens: 8192}
  answer: *chat
