"""The running text of a file, with a module for each format."""
