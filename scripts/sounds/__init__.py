"""The recipes of scripts/make-sounds."""
