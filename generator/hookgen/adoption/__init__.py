"""Decides which of a repository's own entries `hookgen adopt` takes over."""
