"""Rows as files and workbooks."""
