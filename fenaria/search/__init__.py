"""Search over everything in a campaign that the viewer may see."""
