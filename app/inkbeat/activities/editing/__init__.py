"""The chart editor's rules and saving: the open chart, its commands, and passes to the partner."""
