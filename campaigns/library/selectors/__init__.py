"""Reading the library: its entries, who holds them, and what a change would do."""
