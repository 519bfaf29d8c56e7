"""Other benchmarks' files, in and out."""
