"""The page on which an author reviews a split's questions."""
