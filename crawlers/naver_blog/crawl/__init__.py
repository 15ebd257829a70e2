"""The spiders of Naver Blog and their parts. The parsers beside this folder need no Scrapy."""
