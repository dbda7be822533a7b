"""A campaign's world as a zip of Markdown, as Obsidian keeps it: in and out."""
