"""Many vendors at once: lists, batches, workers, the register and comparisons."""
