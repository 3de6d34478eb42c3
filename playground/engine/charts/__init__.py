"""The data behind the deeper views. Each takes its numbers from the outcome on screen."""
