"""Everything that needs torch: training, evaluation, export and the retraining worker."""
