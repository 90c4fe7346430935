"""Puts entries in the hosts' configs, and takes them out, leaving all else as it was."""
