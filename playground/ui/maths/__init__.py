"""Typesets mathematics whose numbers follow a drag.

ziamath sets the fixed formulas of captions, but takes 40 ms for each. This sets a whole page in
less, in the same typeface, because it knows only the TeX that explainers write.
"""
