"""The database: its tables, transactions and encryption."""
