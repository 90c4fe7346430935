"""A user's folder of hooks: where it is, what it remembers, and what is in it."""
