# Every question, for the settings whose prompts are short or share a prefix.
extends: rq1
evaluate:
  memories: [no-context, full]
