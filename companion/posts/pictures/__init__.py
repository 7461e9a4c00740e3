"""Photos, logos and the picture of a result. Only a child process loads Pillow."""
