"""Solving a spot between two players, from the flop, the turn or the river."""
