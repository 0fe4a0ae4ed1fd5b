"""Give each disputed text its odds."""
