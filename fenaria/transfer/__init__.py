"""In and out: files and spreadsheets."""
