"""Why a play is right: the cause of the difference in value, one sentence on it, and one picture."""
