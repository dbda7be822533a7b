"""The Manage page, print and share links."""
