"""One plain function for each thing the product does. DAG tasks, commands and pages all call these."""
