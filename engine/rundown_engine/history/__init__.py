"""Hands once they are played: their record, its file formats and the store."""
