"""The records as tables, and the tables as files. Callers settle lapsed deadlines first."""
