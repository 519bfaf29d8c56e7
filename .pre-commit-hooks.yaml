- id: cueforge-validate
  name: cueforge validate
  description: Checks the schemas, references and media of each split that a commit changes, or that `args` names.
  language: python
  # -P keeps the repository's own modules from hiding installed ones.
  entry: python -P -m cueforge.cli.hook
  # A commit that only deletes files hands over none.
  always_run: true
  require_serial: true
