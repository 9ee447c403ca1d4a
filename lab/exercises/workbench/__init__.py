"""The cookie workbench: pasted headers, run through the same jar as the lessons."""
