"""The instructor's side: reading the solutions, and what is released from them."""
