"""The `rundown` command, a file a subcommand. Qt is imported only by those that open a window."""
