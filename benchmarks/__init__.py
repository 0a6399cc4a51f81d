"""Speed and memory, as ratios to the baselines in one run."""
