"""A folder for each page. `shell/frame.py` lists them."""
