"""Mentions: how they are typed, stored, and read by each person."""
