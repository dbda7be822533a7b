"""Telling open pages that their campaign changed."""
