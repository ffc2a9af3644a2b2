"""Tells the story of a session or a campaign, as a web page, as Markdown, or as a recap for chat."""
