"""The photos backend: scenes and cut-outs from a folder of labelled photographs."""
