"""Reads and writes people's files."""
