"""Hosts' payloads and answers: the tables, validation, dialects and the tool view."""
