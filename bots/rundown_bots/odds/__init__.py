"""Equity and ranges. The modules that docs/odds.md names are the supported way in."""
