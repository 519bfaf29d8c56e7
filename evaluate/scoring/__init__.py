"""Computing scores and intervals from answers, without a model."""
