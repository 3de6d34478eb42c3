"""From a scene to the data of its picture, off the GUI thread."""
