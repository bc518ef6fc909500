"""Choosing an action from a seat's view."""
