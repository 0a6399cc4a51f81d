"""Pictures of results: trees, graphs, tables, plots and notebook displays. Imported on use."""
