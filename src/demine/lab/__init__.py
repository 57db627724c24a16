"""Measuring players."""
