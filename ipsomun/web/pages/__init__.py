"""The pages, by feature. `app.py` lists their routers."""
