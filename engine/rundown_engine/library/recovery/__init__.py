"""Repairing a damaged library. Where SQLite gives up, its file is read page by page."""
