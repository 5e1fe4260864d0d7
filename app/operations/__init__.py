"""What the window and the command line both do. Nothing here knows Qt."""
