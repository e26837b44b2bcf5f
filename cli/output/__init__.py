"""Where answers go, and in what format."""
