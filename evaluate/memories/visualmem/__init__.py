"""A memory that interprets photos in context, and defers those that are in doubt."""
