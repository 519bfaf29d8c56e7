"""The readers of LoCoMo, LongMemEval, Mem-Gallery, MEMLENS and VisualMem."""
