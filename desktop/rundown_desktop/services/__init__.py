"""What the screens share that is not drawn: the library, the reviewer, workers, settings and sounds."""
