"""What the Town tells the state and its board."""
