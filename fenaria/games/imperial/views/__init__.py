"""Checks, castings and raises."""
