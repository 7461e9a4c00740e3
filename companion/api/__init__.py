"""Every request and reply, as a typed Struct. Pure."""
