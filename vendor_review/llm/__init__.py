"""The model client, its tools, and what a call costs. Only `client` imports anything heavy."""
