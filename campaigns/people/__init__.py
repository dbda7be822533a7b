"""Invitations, seats, roles, joining and leaving."""
