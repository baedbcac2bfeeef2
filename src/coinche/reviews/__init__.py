"""The coach on the server: reviews, uploaded records and shared deals."""
