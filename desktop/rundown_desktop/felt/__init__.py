"""The table scene that live play and the replayer share."""
