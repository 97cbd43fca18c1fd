"""What every game shares: interfaces, random streams, the ledger, switches and tables."""
