"""Making photos and voice messages, and verifying their cues."""
