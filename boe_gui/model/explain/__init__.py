"""Why a pair was linked or not, and what would change that."""
