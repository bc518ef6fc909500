"""The hand-tuned `expert` of 0.1.0, frozen as a yardstick. Only the arena uses it."""
