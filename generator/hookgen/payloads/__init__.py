"""Identifies, checks and translates single payloads and answers."""
