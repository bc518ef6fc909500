"""The coach's figures on screen."""
