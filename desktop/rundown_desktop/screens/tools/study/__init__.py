"""The Study screen: charts before the flop, and the solver after it."""
