"""What people praise and complain of in a product, brand by brand."""
