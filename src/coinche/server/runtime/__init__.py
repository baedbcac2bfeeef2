"""The server as a process: its port, connections, limits, log and metrics."""
