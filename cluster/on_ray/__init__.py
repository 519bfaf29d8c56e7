"""Running units on Ray. No other package imports Ray."""
