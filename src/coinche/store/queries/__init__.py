"""The features' SQL. Each function takes a connection first, and is run by `Store.read` or `Store.write`."""
