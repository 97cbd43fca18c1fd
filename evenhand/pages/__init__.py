"""From findings to pages. Nothing here computes a statistic."""
