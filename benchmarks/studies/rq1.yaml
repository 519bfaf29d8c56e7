# Every memory, for one user and their twin. The options are scaled down, so that each mechanism fires within 20 rounds.
extends: rq1
evaluate:
  k: 3
  sample_users: 1
  sample: 16
  options:
    generative-agents: {threshold: 40, recent: 6, questions: 1, evidence: 4, insights: 2, line_tokens: 32}
    reflexion: {trials: 1, reply_tokens: 48}
    memgpt: {window: 700, searches: 1, page: 3, edits: 1, edit_tokens: 64, search_tokens: 16}
    a-mem: {neighbours: 1, similarity: 0.5, reply_tokens: 64}
    memoryos: {short_term: 4, mid_term: 8, segments: 2, heat: 7, facts: 2, line_tokens: 32, profile_tokens: 64}
