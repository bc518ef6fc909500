"""Equity: the kernel and its tables, ranges and their notation."""
