"""Speed, each figure beside a baseline of the same run: `make bench`. These are not tests, and CI does not run them."""
