"""Prints the Markdown reference."""
