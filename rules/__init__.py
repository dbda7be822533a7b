"""The games themselves: pure functions over frozen records, with no Django and no I/O."""
