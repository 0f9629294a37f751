"""`python -m wvlib` is the `wv` command."""

from wvlib.cli import main

if __name__ == "__main__":
    main()
