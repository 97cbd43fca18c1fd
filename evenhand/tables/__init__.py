"""Reads the files that people keep: text in any encoding, CSV, workbooks and tables."""
