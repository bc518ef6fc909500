"""Sorting many holdings at once into named kinds, before the flop and on a board."""
