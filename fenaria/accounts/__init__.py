"""Users, guests and sign-in links."""
