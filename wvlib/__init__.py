"""Word vectors in plain numpy, with every gradient derived by hand. See docs/library.md."""

import lazy_loader

# The names in __init__.pyi load on first use, which keeps `import wvlib` instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
