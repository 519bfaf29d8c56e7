"""Scripts, and the re-rolls that are made from them."""
