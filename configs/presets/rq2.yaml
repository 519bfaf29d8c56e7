# RQ2: what does a better caption buy? Photos vary with the audio held, and then the audio with the photos held.
evaluate:
  memories: [naive-rag]
  k: 10
  grids:
    - {captions: [brief, medium, detailed], audio: hint}
    - {captions: medium, audio: [asr, split]}
models:
  answer: {precision: fastest, concurrency: 48}
