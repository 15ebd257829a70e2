"""Naver Blog: addresses, pure parsers, and the spider that feeds them."""
