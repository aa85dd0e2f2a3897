"""What Jam and the editor share: the learning meter, finished charts and named styles."""
