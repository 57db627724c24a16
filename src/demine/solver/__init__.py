"""Deduction and exact counting. It knows only "these cells hold n mines" and the total."""
