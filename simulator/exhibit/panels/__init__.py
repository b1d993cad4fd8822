"""From state to marks. Each machine has a folder, and what they share is here."""
