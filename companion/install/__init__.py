"""From a bare Pi to a working box: install, self-test and doctor."""
