"""Two clusterings set side by side: from runs, projects or other systems' files."""
