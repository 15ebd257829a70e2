"""What a run says about each blogger and list."""
