"""The plot: how it is drawn, and how it answers the mouse."""
