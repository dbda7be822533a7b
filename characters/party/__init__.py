"""The campaign's home; seats, joining and leaving."""
