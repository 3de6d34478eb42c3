"""A scene as text for other programs."""
