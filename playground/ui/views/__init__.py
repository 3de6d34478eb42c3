"""Deeper views, opened on demand."""
