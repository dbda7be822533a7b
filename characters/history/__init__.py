"""What happened, in sentences, and taking it back."""
