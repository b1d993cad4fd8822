"""Plots of a run and of the single unit, and the style that every plot shares."""
