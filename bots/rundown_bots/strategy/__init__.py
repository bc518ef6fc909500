"""The trained strategy: for any spot and holding, how often to take each action and what it is worth."""
