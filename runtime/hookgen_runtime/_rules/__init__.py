"""Rule files: reads them, matches their rules against a call, and answers for those that match."""
