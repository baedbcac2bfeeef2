"""The routes, in a file for each feature. Those under /api are public; those under /page are for our pages alone."""
