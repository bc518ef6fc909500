"""Play in Three-Board Omaha, whose hands are too many for a trained table or a fixed sample."""
