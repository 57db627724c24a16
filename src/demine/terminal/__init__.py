"""The game in a terminal. Workers import `game_report` from here, so this file must not load Textual."""
