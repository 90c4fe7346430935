"""hookgen's own files in a folder of hooks: the archive, what starts it, and the type stubs."""
