"""The language-model analyst: what it is shown, and the tools with which it looks and proposes."""
