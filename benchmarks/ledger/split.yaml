# The split on which `ledger` is scored: cues in real photos. Set models.draw.name to a folder in COCO's format.
# No words depend on a cue, so a scripted writer stands in for a model. It needs PYTHONPATH=tests/support.
extends: photo
seed: 5
generate:
  part: test
  users: 10
  twins: false
  sessions: 8
  recurrences: 3
  decoy_objects: 1
  plain_photos: 0
  plain_voice_messages: 0
  judge: false
  explicit: {habits: 1, refusals: 0}
  implicit: {seen: 2, heard: 0, refusals: 0}
models:
  write: &scripted {backend: "fakes:Fake"}
  speak: *scripted
  sound: *scripted
  hear: *scripted
  transcribe: *scripted
