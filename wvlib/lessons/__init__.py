"""Loading and measuring that single lectures need, kept out of their sight."""
