"""What grading leaves: the gradebook, the class's table, the report and the feedback."""
