"""What each component is worth, and what it should cost."""
