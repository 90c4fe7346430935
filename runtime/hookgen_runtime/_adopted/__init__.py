"""Runs a hook that was written for one host, its original host, on any other."""
