"""Buttons, headings and the other parts that many scenes draw."""
