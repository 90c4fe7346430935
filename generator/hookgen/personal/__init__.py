"""What one person keeps for one project, outside it: the log of calls, and the switch."""
