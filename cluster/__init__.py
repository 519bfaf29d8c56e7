"""Ray: the connection, model pools, work units and the journal."""
