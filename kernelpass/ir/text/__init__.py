"""IR as characters: tokens, searches, dialects and printing."""
