from tests.reports.commands import run_id, site

__all__ = ["run_id", "site"]
