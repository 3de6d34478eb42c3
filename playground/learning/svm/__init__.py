"""The support vector machine. Read `method.py`, `state.py`, `pairs.py` and `newton.py` first."""
