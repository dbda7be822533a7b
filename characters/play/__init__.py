"""Rolls, harm and fights."""
