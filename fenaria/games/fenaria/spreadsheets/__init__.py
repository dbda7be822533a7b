"""Importing a table of weapons."""
