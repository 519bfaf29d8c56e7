# Copy to .pre-commit-config.yaml, and replace the two placeholders.
repos:
  - repo: https://example.invalid/YOUR-COPY-OF/cueforge.git
    rev: TAG-OR-COMMIT
    hooks:
      - id: cueforge-validate
        # To check these splits at every commit too:
        # args: [splits/dev, splits/test]
