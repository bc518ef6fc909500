"""Looking back at play: the stored hands with their replayer, and progress."""
