"""Reading the data sets for training and evaluation."""
