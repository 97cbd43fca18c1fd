"""What `evenhand bench` measures."""
