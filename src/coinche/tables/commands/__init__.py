"""What people ask of a table. A command checks the caller's right, and returns the events that it causes."""
