"""Review a software vendor from its URL. Every verified finding quotes a stored, hashed page."""
