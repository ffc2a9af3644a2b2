"""The command line. All click code is here."""
