# The memories that keep pixels, for one user, with the smallest models that can follow their prompts.
evaluate:
  memories: [full-mm, murag, universal-rag, ngm, augustus, visualmem]
  k: 3
  sample_users: 1
  sample: 4
  caption_tokens: {brief: 40}
  options:
    visualmem: {summary_tokens: 40, line_tokens: 16, things: 2, facts: 1}
models:
  answer: {name: HuggingFaceTB/SmolLM2-360M-Instruct, precision: fastest}
  see: {name: HuggingFaceTB/SmolVLM-500M-Instruct, precision: fastest}
