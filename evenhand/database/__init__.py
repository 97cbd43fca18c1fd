"""The results database: its schema and views, loading it from the logs, and opening it."""
