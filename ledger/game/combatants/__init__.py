"""Who is in the story: adding them, ruling on their sheets, and sending them off stage."""
