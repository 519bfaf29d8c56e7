# The smallest split that an audit can judge, with the embedded models: 10 users, their twins, and short histories.
generate:
  users: 10
  twins: true
  sessions: 10
  rounds: 2
  recurrences: 2
  plain_voice_messages: 1
  image_options: 0.3
  explicit: {habits: 1, people: 1, pets: 1, items: 1, refusals: 1}
  implicit: {seen: 2, heard: 1, items: 1, refusals: 1}
evaluate:
  k: 3
  caption_tokens: {brief: 40}
models:
  write: &chat {precision: fastest, concurrency: 48, cache_tokens: 8192}
  answer: *chat
