"""Ipsomun: which Naver bloggers to hire for a product, and why."""
