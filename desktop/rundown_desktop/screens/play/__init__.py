"""The Play screen: the lobby and the live table."""
