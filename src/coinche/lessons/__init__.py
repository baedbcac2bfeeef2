"""What a newcomer is shown: the worked examples of the rules page, and a guided first deal."""
