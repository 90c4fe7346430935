"""What a hook reads on the disk: the files that a call uses, git's state, and the settings.

File tools and shell commands are described in the same terms.
"""
