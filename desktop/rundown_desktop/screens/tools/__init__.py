"""Tools for any spot: odds, charts and the solver."""
