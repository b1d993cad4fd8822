"""From photographs and scans to retinas. Only this part of `stimuli` needs Pillow and SciPy."""
