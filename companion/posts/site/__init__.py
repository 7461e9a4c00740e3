"""A competition's web site: as a zip, as one page, or kept current in a folder."""
