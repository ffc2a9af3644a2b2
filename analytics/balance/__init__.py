"""Works out what the rules would do in fights that were never played."""
