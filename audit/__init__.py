"""Whether a split's questions need their cues."""
