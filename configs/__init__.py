"""The config model and the presets."""
