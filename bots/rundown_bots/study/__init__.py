"""What the Study screen works out: charts before the flop, and solved spots after it."""
