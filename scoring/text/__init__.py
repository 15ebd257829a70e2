"""Text as every model and score sees it. Text is normalised here and nowhere else."""
