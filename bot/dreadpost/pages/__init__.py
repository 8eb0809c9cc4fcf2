"""The private pages that the shared commands show, and what their buttons do."""
