"""Deal tables to result tables. No files and no printing."""
