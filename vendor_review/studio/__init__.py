"""What LangGraph's development server needs to serve the stored runs. It comes with the `studio` extra."""

GRAPH_ID = "vendor_review"
