"""Prints `hookgen_events.mts`, the module that TypeScript hooks import."""
