"""The About dialog, and the licences that it shows."""
