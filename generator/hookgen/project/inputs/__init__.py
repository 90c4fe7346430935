"""Finds what a script reads of its input, and what a host never sends of that."""
