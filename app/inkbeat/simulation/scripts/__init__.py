"""The demo's scripted visitors, one for each group of scenes."""
