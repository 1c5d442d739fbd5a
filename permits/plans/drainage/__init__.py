"""The pages on which an engineer enters discharge points and their drainage models."""
