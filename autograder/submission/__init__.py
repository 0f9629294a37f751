"""A student's files: reading them, selecting the notebook, rebuilding it and making it safe."""
