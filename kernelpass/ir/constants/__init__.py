"""Constants, as they are spelled in the text and as they are made from Python numbers."""
