"""The DuckDB database: import, export, migrations and the statistics questions."""
