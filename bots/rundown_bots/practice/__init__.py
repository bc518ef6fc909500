"""Drills, lessons and the glossary: what a player practises away from the table."""
