"""Four against four: prepared, timed, judged and coached, match after match."""
