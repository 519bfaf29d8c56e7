"""The evaluator: perceive, write a memory, recall, answer, score."""

from cueforge.evaluate.evaluation import evaluate
from cueforge.evaluate.memory import Attachment, Entry, Memory

__all__ = ["Attachment", "Entry", "Memory", "evaluate"]
