"""Each person's calendar feed, and the reminders of their sessions."""
