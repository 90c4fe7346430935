"""Runs a hook as a host would, with no host, and says what that host would then do."""
