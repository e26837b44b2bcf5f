"""The way from files to scored batches, and the checks that look at a whole run."""
