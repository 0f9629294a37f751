"""Canvas, Moodle, Blackboard and Brightspace: their downloads in, their grade sheets out."""
