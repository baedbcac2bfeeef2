"""Tournaments: the plan, the draw and the standings, which are pure, and the log that keeps them."""
