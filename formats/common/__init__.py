"""Reading another benchmark's files: its folder, its items and their fields."""
