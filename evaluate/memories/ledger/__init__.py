"""`ledger`, Cueforge's own memory."""
