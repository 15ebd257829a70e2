"""What is written about a product's market."""
