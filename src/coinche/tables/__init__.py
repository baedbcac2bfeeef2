"""What a table is: its state, events, commands and views. It has no asyncio, SQL or HTTP, so a browser can run it."""
