"""The process that a host starts: its folder, scripts, workers, streams and deadlines."""
