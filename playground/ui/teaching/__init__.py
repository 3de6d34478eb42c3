"""Lessons and presenter mode."""
