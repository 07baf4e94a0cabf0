"""What a batch writes: the output folder, its grade files and the terminal summary."""
