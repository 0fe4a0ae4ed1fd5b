"""Put results into words and pages."""
