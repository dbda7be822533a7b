"""Writing a file, with only what its member may see."""
