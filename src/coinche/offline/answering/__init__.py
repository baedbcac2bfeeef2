"""Answers the pages where there is no server. It runs in a browser's worker, over the browser's storage."""
