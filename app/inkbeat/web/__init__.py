"""What the staff console and the take-home server share."""
