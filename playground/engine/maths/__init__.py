"""Mathematics is written once, in a small part of TeX, and shown in four ways.

`tex` builds it from the scene's numbers, `parsing` turns it into a tree, and `writing` gives
LaTeX, plain text and rich text. The window typesets the same tree.
"""
