"""URLs, scope, robots.txt, sitemaps and guarded fetching."""
