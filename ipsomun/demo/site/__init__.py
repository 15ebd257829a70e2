"""A made-up Naver Blog and shops on loopback, for the demo and the tests."""

from ipsomun.demo.site.practice import PracticeSite, practice_site

__all__ = ["PracticeSite", "practice_site"]
