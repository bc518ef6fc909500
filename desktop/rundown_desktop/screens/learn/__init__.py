"""The Train screen: drills, and a table to practise at."""
