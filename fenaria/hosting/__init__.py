"""Running the site: the server, its guards, backups and tidying up."""
