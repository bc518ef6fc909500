"""Hands that replay as a site recorded them: the chips must add up, but order and bet sizes are the site's."""
