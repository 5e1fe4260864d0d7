"""The window and the command line: two thin fronts over the same operations."""
