"""Does what a host does for a hook: builds the payload, starts the command and reads the answer.

Adopted hooks run through this code, and the tool's `try` and `validate` use it too.
"""
