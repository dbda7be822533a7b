"""Changes to money and items."""
