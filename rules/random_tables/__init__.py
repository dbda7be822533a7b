"""Random tables: the kind of entry, reading one from pasted text, and drawing from one."""
