"""What can be drawn on the plot, layer by layer."""
