"""Cards and lettering, for the pictures of posts and for films."""
