"""The life of a table between and around hands: seats, blinds, clocks and chips."""
