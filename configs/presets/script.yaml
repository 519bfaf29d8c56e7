# What the built-in script was written with. It needs a capable writer: set models.write.name, and answer the files.
generate:
  script: null
  writing: sessions
  users: 10
  twins: true
  sessions: 12
  rounds: 6
  extra_rounds: 3
  recurrences: 3
  plain_photos: 1
  plain_voice_messages: 1
  explicit: {habits: 2, people: 1, pets: 1, items: 0, refusals: 3}
  implicit: {seen: 2, heard: 2, items: 0, refusals: 0}
  # The habits that cut-outs, COCO's photographs, synthesised sounds and ESC-50's recordings can all render.
  prefer_traits: &portable
    [lunch, treat, collection, unwind, work-break, side-job, calming-sound, distraction, neighbourhood, backyard]
  spare_traits: *portable
models:
  write: {backend: batch}
