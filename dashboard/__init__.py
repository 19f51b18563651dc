"""The web app and the command line. No statistics live here."""
