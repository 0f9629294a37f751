"""Scores for word vectors. Every score says how much of its benchmark the vectors cover."""

import lazy_loader

# Names load on first use, so that one score does not import the libraries of all the others.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
