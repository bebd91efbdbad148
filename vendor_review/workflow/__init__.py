"""The nodes, the edges and the graph."""
