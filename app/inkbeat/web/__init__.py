"""The two web servers: the staff console, and visitors' take-home pages."""
