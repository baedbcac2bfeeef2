"""What a table shows to each caller."""
