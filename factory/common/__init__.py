"""Seeds and retries, which every stage uses."""
