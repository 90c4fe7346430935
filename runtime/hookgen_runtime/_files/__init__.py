"""What a hook reads on the disk: the files that a call uses, writes or searches, and git's state.

File tools and shell commands are described in the same terms.
"""
