"""Opening, saving and exporting, as the window offers them."""
