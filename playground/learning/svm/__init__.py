"""The support vector machine. Start reading at `method.py`."""
