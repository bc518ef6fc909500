"""The tool that ranks the ways to arrange a hand."""
