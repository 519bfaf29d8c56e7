"""The factory: code decides what is true, and models write the words."""

from cueforge.factory.generation import generate

__all__ = ["generate"]
