"""Reading a position from the pixels of a screenshot. docs/formats.md describes the method.

`reader.read_pixels` needs NumPy. `reading`, which holds its result, does not.
"""
