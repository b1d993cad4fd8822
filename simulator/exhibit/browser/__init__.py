"""The exhibit in a web page. This runs there, on Pyodide, with the scripts of `assets/web`."""
