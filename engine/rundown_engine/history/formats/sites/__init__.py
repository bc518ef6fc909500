"""A reader for each site that has a format of its own. docs/sites.md tells how to add one."""
