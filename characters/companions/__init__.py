"""Gaining, naming, riding and losing a companion. The table runs its turns."""
