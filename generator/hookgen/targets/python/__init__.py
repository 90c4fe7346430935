"""Prints `hookgen_events`, the typed models."""
