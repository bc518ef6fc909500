"""The tuned model of 0.1.0, frozen: a sparring partner, and the stand-in where no trained table exists."""
