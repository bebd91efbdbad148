from tests.reports.commands import cli, run_id, site

__all__ = ["cli", "run_id", "site"]
