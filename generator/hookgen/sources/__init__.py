"""Other projects' hooks, copied in and pinned: `add`, `update` and `remove`.

The copies lie beside the project's own scripts, under the same names as in their source. So the
launcher, imports and every other command treat them as any script, and only their pin knows more.
"""
