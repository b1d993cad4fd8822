"""The exhibit: scenes decide, panels describe what is to be seen as marks, and a painter paints."""
