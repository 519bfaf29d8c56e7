"""A memory that interprets photos in the context of their chat, and defers the photos that are ambiguous."""
