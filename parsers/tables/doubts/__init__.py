"""What a table may mean in another way than it was read."""
