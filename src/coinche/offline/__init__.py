"""Play with no server: what runs in a browser, and the packing of it."""
