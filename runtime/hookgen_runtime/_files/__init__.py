"""What a tool call would do to files: which it uses, what it writes, and what a search prints.

File tools and shell commands are described in the same terms. Unlike the tool view and the shell
reader, this package looks at the disk.
"""
