"""Reading a position in the notations that people use. `position_text.parse` is the way in."""
