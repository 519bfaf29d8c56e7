# Every task under generate.tasks, as small as an audit can judge, with the embedded models.
# With one of each, the intervals are too wide for a pass. Three rounds in four hold only short remarks.
generate:
  users: 10
  twins: true
  sessions: 6
  rounds: 4
  recurrences: 1
  judge: false
  explicit: {habits: 0, people: 1, pets: 1, items: 1, refusals: 0}
  implicit: {seen: 0, heard: 0, items: 0, refusals: 0}
  tasks: {updates: 2, conflicts: 2, temporal: 2, counting: 2, shared_photos: 2, labels: 2, pictured_entities: 2,
          other_homes: 2}
evaluate:
  k: 4
  caption_tokens: {brief: 40}
models:
  write: &chat {precision: fastest, concurrency: 48, cache_tokens: 8192}
  answer: *chat
