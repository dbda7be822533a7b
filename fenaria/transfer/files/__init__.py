"""A character, a content pack or a whole campaign, as one JSON file."""
