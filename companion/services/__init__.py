"""Work that joins the store to the rules, such as exporting a game's record."""
