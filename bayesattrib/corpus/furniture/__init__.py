"""Finding page furniture: running heads and feet, page numbers and download stamps.

Furniture is told from a refrain by where it stands. It keeps to the edges of pages; where a file
does not mark its pages, it recurs a page apart and falls in the middle of sentences.
"""
