"""The Progress screen: winnings, habits and tournament results."""
