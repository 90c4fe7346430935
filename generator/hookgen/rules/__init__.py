"""Rule files in the tool: their schema, their mistakes, their examples, and a new one."""
