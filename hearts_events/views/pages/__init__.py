"""All the HTML and CSS of the pages that we print or export."""
