"""The gallery, a map and its pins, a page's picture, and what is shown on the table."""
