"""Packs a folder of hooks as a plugin, or as an administrator's policy."""
