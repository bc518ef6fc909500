"""Judgement: simulated odds and the play built on them. No Qt."""
