"""Plays a host's part for a hook that was written for that host, its home.

`hookgen try` makes payloads and reads answers with this same code. Only a project that has adopted
hooks gets a copy of it, with a `home_<host>` module of tables for each of their homes.
"""
