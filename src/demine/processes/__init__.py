"""Child processes: the workers that do slow jobs, and the bots. Each is supervised by a `Child`."""
