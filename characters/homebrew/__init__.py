"""The library as it meets characters: holders, impact and proposals."""
