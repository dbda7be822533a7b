"""What lets the app install, and open with no signal."""
