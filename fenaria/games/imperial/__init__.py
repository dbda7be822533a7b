"""The Imperial System: its builder, raises, checks, magic, fights, calculator and demo."""
