"""Every attempt that a student has made, and which of them counts."""
