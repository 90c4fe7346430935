"""The hookgen tool: it generates models from the schema, and scaffolds and registers hooks."""
