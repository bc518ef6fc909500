"""Matches between bots, on duplicate deals."""
