"""Changes to a character that several features make."""
