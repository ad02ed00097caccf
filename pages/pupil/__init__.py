"""The pupils' side of a workshop: plain HTML, so that it is light and outlives a connection."""
