"""The evaluator: perceive, write a memory, recall, answer, score."""

from cueforge.evaluate.evaluation import evaluate
from cueforge.evaluate.memory import Entry, Memory

__all__ = ["Entry", "Memory", "evaluate"]
