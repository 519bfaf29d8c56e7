"""Loading the source material: catalogs of traits, and language packs."""
