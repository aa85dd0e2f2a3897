"""Reading the folders that the model learns from and is measured on."""
