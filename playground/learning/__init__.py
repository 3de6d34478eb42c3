"""Arrays in, immutable fits out. Start reading at `method.py`."""
