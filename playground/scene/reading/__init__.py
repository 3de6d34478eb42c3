"""From a data file to a scene: bytes, then a table of text, then columns, then points."""
