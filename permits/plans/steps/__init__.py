"""The engineering steps of the task list, other than the drainage models."""
