"""Converting photos and clips to captions and transcripts."""
