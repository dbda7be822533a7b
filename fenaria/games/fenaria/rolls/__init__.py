"""Tests: rolled, called for, read again and decided."""
