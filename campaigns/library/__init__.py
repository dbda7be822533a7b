"""What the referee writes."""
