"""Arranging twelve cards on three flops."""
