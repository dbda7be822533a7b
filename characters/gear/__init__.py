"""The shop, the stash, and moving money and goods."""
