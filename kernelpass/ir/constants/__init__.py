"""Constants: their spellings in the text, and how to build them from Python numbers."""
