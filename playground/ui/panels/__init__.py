"""The toolbar, the side panel and the status line."""
