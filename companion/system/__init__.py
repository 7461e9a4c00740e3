"""What depends on the operating system: files that survive a power cut, locks and systemd."""
