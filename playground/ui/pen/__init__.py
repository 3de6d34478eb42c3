"""Drawing and writing on the plot, and pointing at it."""
