"""What `langgraph dev` loads: the graph that the command line runs, over the runs that the command line stored."""

from vendor_review.studio.served import app, checkpointer, graph

__all__ = ["app", "checkpointer", "graph"]
