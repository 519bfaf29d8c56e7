"""Capping, recording and forecasting what a command spends."""
