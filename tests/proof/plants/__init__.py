"""Each module here has `plant(table)`, which adds one feature and its secrets to a `Planted`."""
