# Copy to .github/workflows/validate.yml, list your splits, and replace the two placeholders in CUEFORGE.
name: Validate splits

on: [push, pull_request]

permissions:
  contents: read

env:
  CUEFORGE: git+https://example.invalid/YOUR-COPY-OF/cueforge.git@TAG-OR-COMMIT

jobs:
  validate:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        split: [splits/dev, splits/test]
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Cueforge
        run: pip install "$CUEFORGE"
      - name: Validate
        env:
          SPLIT: ${{ matrix.split }}
        run: cueforge validate "$SPLIT" --github
