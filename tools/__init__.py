"""Development tools and test support. Nothing here is installed."""
