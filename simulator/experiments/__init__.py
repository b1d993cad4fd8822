"""Program files, running them on either engine, saved machines, sweeps and reports."""
