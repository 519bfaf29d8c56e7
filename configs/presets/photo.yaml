# Real photographs and recordings, on a CPU, for the built-in script's 10 users and their twins.
# Set models.draw.name to a folder with images/ and instances.json, and models.sound.name to a folder of recordings.
# `cueforge fetch` downloads both.
generate:
  script: builtin
  users: 10
  twins: true
  recurrences: 2
  # With fewer implicit questions, the audit often cannot rule out that a blind solver leads by 10 points.
  extra_traits: 2
  # These apply only if new words are written.
  sessions: 12
  rounds: 2
  plain_photos: 1
  plain_voice_messages: 1
  # COCO's classes show no job and no colour, and only a few habits. These counts also fit the dev and test parts.
  explicit: {habits: 2, people: 0, items: 0, refusals: 3}
  implicit: {seen: 2, heard: 2, items: 0, refusals: 0}
evaluate:
  k: 3
  caption_tokens: {brief: 40}
models:
  draw: {backend: photos}
  spot: {options: {detector: google/owlvit-base-patch32}}
  sound: {backend: recordings}
  write: {precision: fastest, concurrency: 48, cache_tokens: 8192}
  # The default answerer gets too little from the oracle's evidence here to pass the audit.
  answer: {name: HuggingFaceTB/SmolLM3-3B, precision: fastest, concurrency: 48, cache_tokens: 16384}
