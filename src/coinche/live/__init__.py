"""Tables in motion: rooms, presence, clocks, bots' turns and other nodes."""
