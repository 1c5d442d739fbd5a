"""The official acts on an application, one function each."""
