"""The manners: downloader middlewares that every request passes, the browser's too."""
