"""Set-up, checks and installers."""
