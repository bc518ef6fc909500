"""Grades, explanations and drills."""
