"""The XML of ECB+, Event StoryLine and MEANTIME."""
