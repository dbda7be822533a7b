"""What a new campaign starts with. The figures are the book's; the words are ours."""
