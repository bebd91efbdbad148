"""The three objects that a `langgraph.json` names."""

from vendor_review.store import open_store
from vendor_review.studio.graph import studio_graph
from vendor_review.studio.saver import StudioSaver
from vendor_review.studio.threads import listing_app

_store = open_store()

graph = studio_graph(_store)
checkpointer = StudioSaver(_store)
app = listing_app(_store)
