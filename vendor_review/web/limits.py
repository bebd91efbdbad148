"""What a site may cost us. Each limit is well above what real sites bring."""

from dataclasses import dataclass

KIB = 1024
MIB = 1024 * KIB


@dataclass(frozen=True)
class Limits:
    page_bytes: int = 15 * MIB  # all sizes count after decompression
    pdf_bytes: int = 50 * MIB
    robots_bytes: int = 512 * KIB
    sitemap_bytes: int = 50 * MIB
    sitemap_urls: int = 50_000
    sitemap_files: int = 8
    redirects: int = 10
    connections_per_host: int = 4
    connect_seconds: float = 10
    request_seconds: float = 30
    render_seconds: float = 25
    run_seconds: float = 600
    retries: int = 2
    backoff_seconds: float = 0.5  # doubles with each retry
    retry_after_seconds: float = 30  # a site that asks for a longer pause is not asked again
