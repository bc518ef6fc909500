"""The Hands screen: the list and the replayer."""
