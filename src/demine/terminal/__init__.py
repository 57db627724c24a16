"""The game in a terminal. Workers import `debrief` from here, so this file must not load Textual."""
