"""Finds the entries in a host's config, and tells hookgen's own from other people's."""
