"""Forms that are generated from the rules' records."""
