"""What ties the steps to Airflow."""
