"""The board editor and the reachability maps."""
