"""Builds the documentation site, with Sphinx, and the workflow that publishes it."""
