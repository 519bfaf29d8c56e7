"""Solvers that try to answer the questions with and without their evidence."""
