"""Makes the trained tables by self-play. The app never runs this."""
