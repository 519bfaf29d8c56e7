"""The question types under `generate.tasks`. Each is one file here, and one entry in `registry.QUESTION_TYPES`."""
