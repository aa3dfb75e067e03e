"""One check for each kind of fault."""
