"""Many runs on DBOS, which schedules whole runs and leaves replay to their journals. It needs the `batch` extra."""
