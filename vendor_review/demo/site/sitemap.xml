<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>{origin}/</loc></url>
  <url><loc>{origin}/pricing</loc></url>
  <url><loc>{origin}/security</loc></url>
  <url><loc>{origin}/terms</loc></url>
</urlset>
