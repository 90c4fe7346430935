"""What is kept for one person, outside the repository: the log, the switch and session state."""
