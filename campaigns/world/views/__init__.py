"""The world's screens."""
