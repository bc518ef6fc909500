"""Ranking hands by the million: the tables, the deals and the sums behind `equity`, over the compiled loops."""
