"""Pictures of a board on any grid, in the look of the page's meadow theme."""
