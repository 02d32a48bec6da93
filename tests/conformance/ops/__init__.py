"""The op suite: every op of the graph DSL, through IREE, against NumPy."""
