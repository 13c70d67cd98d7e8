"""Constants from Python numbers, and exact conversions between number types."""
