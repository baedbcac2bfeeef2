"""What is asked and what is answered, the same whether a server answers or the engine in a browser."""
