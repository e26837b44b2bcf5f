"""The prompts of `scorepad record`. The night itself is in `scorepad/library/recording/`."""
