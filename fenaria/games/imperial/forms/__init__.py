"""The tray, and the small forms of the sheet and the table."""
