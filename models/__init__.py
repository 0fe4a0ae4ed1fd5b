"""The named model specifications, installed as package data."""
