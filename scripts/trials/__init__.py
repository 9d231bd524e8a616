"""The trials of scripts/try-packages."""
