"""The report: one story, told as a web page, as Markdown, or as a recap for chat."""
