"""From events and decisions to the record, cut into hands."""
