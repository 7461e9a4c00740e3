"""Making the film of a game. Only the child process loads PyAV and Pillow."""
