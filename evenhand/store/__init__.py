"""What the results folder keeps."""
