"""`wvgrade mark`: the page on which people mark the written answers."""
