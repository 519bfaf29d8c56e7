# The paper's sizes through OpenAI's API, with the base install. Every call is paid for: see --dry-run first.
# Prices change, so none is given here. Set models.ROLE.price to see money and to use --max-cost.
generate:
  users: 20
  sessions: 36
  writing: sessions
  rounds: 8
  extra_rounds: 4
  recurrences: 3
  sound_rounds: 4
  plain_photos: 3
  plain_voice_messages: 40
  decoy_objects: 1
  decoy_sounds: 1
  image_options: 1.0
  explicit: {habits: 4, people: 1, pets: 1, items: 1, details: 2, refusals: 7}
  implicit: {seen: 3, heard: 2, items: 1, refusals: 2}
models:
  write: &chat
    backend: openai
    name: gpt-5.4-mini
    base_url: &openai https://api.openai.com/v1
    options: &direct {limit: max_completion_tokens, reasoning_effort: none, stop: null}
  judge: {backend: openai, name: gpt-5.4, base_url: *openai, options: *direct}
  answer: *chat
  see: *chat
  spot: *chat
  draw: {backend: openai, name: gpt-image-2.6-flare, base_url: *openai, concurrency: 4, options: {quality: medium}}
  speak: {backend: openai, name: gpt-audio-1.5, base_url: *openai, options: {speech: chat/completions}}
  # It needs no files. For real sounds: {backend: recordings, name: FOLDER}
  sound: {backend: synth}
  hear: {backend: openai, name: gpt-audio-1.5, base_url: *openai, options: {limit: max_completion_tokens}}
  transcribe: {backend: openai, name: gpt-transcribe, base_url: *openai, options: {language: null}}
  embed: {backend: openai, name: text-embedding-3-small, base_url: *openai}
