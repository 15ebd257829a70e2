"""The pages, served inside Airflow and under its sign-in."""
