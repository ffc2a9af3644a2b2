"""What can be asked of a campaign: the data of each answer, and how it is laid out."""
