"""What is new for one person, across their campaigns."""
