"""Ranking and simulating many deals at once with numpy."""
