"""A polite Scrapy runtime that knows no site: a plan goes in, records and reports come out."""
