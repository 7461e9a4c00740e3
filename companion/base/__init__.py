"""What every other package uses: errors, the two sides, and checking input. Pure."""
