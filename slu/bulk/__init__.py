"""Long jobs, shared out over this machine's cores or a Dask cluster."""
