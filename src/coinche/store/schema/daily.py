"""The deals of the day, and results on shared deals."""
