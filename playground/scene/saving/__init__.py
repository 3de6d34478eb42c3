"""The playground's own files: scenes and lessons, as versioned JSON."""
