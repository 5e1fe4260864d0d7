"""What to check next, and how much is still wrong."""
