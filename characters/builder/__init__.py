"""One page that recalculates as a character is built."""
