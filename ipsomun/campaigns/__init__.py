"""A campaign, from its brief to its report."""
