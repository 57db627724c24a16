"""Everything that is kept, and all the SQL. The layers above reach it through a `Store`."""
