"""What the market watch keeps: brands, topics and search positions."""
